"use strict";
// Rows are pageRow's JSON. Their text reaches the page as text nodes only.
const byId = id => document.getElementById(id);
const all = selector => [...document.querySelectorAll(selector)];
const controls = ["search", "section", "status", "env"].map(byId);
const [search, sectionFilter, statusFilter, envFilter] = controls;
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function picture(className, label, ...shapes) {
  return shape("svg", {class: className, viewBox: "0 0 100 25", preserveAspectRatio: "none", role: "img"},
    shape("title", {}, label), ...shapes);
}

function strip(text) {
  const marks = [...text], kinds = {"✗": "red", "~": "retried", "-": "idle"};
  const node = make("span", "strip", ...marks.map(mark => make("i", kinds[mark])));
  node.role = "img";
  node.title = `Red in ${marks.filter(mark => mark === "✗").length} of ${count(marks.length, "recent result")}`;
  return node;
}

function spark(letters, range) {
  const points = [...letters].map((c, i) => `${100 * i / (letters.length - 1)},${"z".charCodeAt(0) - c.charCodeAt(0)}`);
  return picture("spark", `Took ${range}`, shape("polyline", {points: points.join(" ")}));
}

function gauge([low, rate, high]) {
  const stroke = (className, from, to) => shape("path", {class: className, d: `M${100 * from} 12H${100 * to}`});
  return picture("gauge", "Flake rate and its 95% interval", stroke("track", 0, 1), stroke("range", low, high), stroke("rate", rate, rate));
}

const trend = row => [row.h && strip(row.h), row.d && spark(row.d, row.w), row.i && gauge(row.i)].filter(Boolean);
const statusOf = status => make("span", "status " + status, status);

function table([heads, ...lines]) {
  return make("table", "", make("tr", "", ...heads.map(head => make("th", "", head))),
    ...lines.map(([status, ...cells]) => make("tr", "", ...(cells.length
      ? [statusOf(status), ...cells].map(cell => make("td", "", cell))
      : [Object.assign(make("td", "dim", status), {colSpan: heads.length})]))));
}

function drawRow(row) {
  const opens = row.m || row.t || row.l;
  const line = make(opens ? "summary" : "div", "line", statusOf(row.s),
    make("span", "what", make("b", "", row.n), " ", row.u && make("span", "dim", row.u), " ", row.e && make("span", "env", row.e),
      make("span", "remark", row.a && make("code", "", row.a), " ", row.r)),
    make("span", "trend", ...trend(row)), make("span", "figure", row.f));
  if (!opens) return line;
  const details = make("details", "", line);
  details.addEventListener("toggle", () => details.append(make("div", "detail",
    row.m && make("pre", "message", row.m), row.t && make("pre", "", row.t), row.l && table(row.l))), {once: true});
  return details;
}

// drawList draws the first rows, and a button that draws more.
function drawList(box, rows, first, label, onMore) {
  const list = make("div", "list"), more = make("button", "more");
  const extend = n => {
    const drawn = rows.slice(list.childElementCount, list.childElementCount + n).map(drawRow);
    list.append(...drawn);
    const left = rows.length - list.childElementCount;
    list.hidden = !list.childElementCount;
    more.hidden = !left;
    more.textContent = list.hidden ? label : `Show ${Math.min(left, 100)} more of ${left.toLocaleString("en")}`;
    return drawn[0];
  };
  more.onclick = () => {
    onMore();
    const row = extend(100), target = row.querySelector("summary") ?? Object.assign(row, {tabIndex: -1});
    target.focus();
  };
  extend(first);
  if (rows.length === 1 && first && rows[0].l) list.firstChild.open = true;
  box.replaceChildren(list, more);
}

function draw(sections) {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const filtered = controls.some(control => control.value.trim());
  const matches = row => (!statusFilter.value || row.s === statusFilter.value) && (!envFilter.value || row.e === envFilter.value) &&
    terms.every(term => (row.text ??= [row.u, row.n, row.e, row.a, row.r, row.m].join(" ").toLowerCase()).includes(term));
  let found = 0;
  for (const {node, rows} of sections) {
    const shown = !sectionFilter.value || sectionFilter.value === node.dataset.section ? rows.filter(matches) : [];
    const box = node.querySelector(".rows"), causes = node.querySelector(".causes"), total = Number(node.dataset.total);
    found += shown.length;
    node.hidden = filtered && !shown.length;
    if (!box) continue;
    node.querySelector(".total").textContent = (filtered && shown.length < total ? shown.length.toLocaleString("en") + " of " : "") + total.toLocaleString("en");
    if (causes) causes.hidden = filtered;
    if (causes && !filtered) {
      drawList(box, total > Number(node.dataset.spelled) ? shown : [], 0, `List ${count(shown.length, "test")} one by one`, () => causes.hidden = true);
    } else {
      drawList(box, shown, filtered || "open" in node.dataset ? 50 : 5, "", () => {});
    }
  }
  for (const card of all("a.card")) card.ariaCurrent = card.dataset.section === sectionFilter.value;
  byId("found").textContent = count(found, document.body.dataset.noun) + (filtered ? " found" : "");
}

async function readRows() {
  const binary = atob(byId("data").textContent), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const text = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
  return text.split("\n").filter(Boolean).map(line => JSON.parse(line));
}

function offer(select, choices) {
  for (const [label, value] of choices) select.add(new Option(label, value));
  select.hidden = choices.length < 2;
}

async function start() {
  byId("theme").hidden = false;
  byId("theme").onclick = () => {
    const root = document.documentElement.dataset;
    const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.theme = dark ? "light" : "dark";
  };
  for (const node of all("[data-strip]")) {
    node.replaceChildren(...trend({h: node.dataset.strip, d: node.dataset.spark, w: node.dataset.range}));
  }

  const rows = await readRows();
  const sections = all("section").map(node => ({node, rows: []}));
  const byIndex = new Map(sections.map(s => [Number(s.node.dataset.section), s]));
  for (const row of rows) byIndex.get(row.g).rows.push(row);
  const distinct = key => [...new Set(rows.map(row => row[key]))].filter(Boolean).sort().map(value => [value, value]);
  offer(sectionFilter, sections.filter(s => s.rows.length).map(s => [s.node.dataset.name, s.node.dataset.section]));
  offer(statusFilter, distinct("s"));
  offer(envFilter, distinct("e"));

  for (const control of controls) control.oninput = () => draw(sections);
  for (const card of all("a.card")) {
    card.onclick = event => {
      event.preventDefault();
      sectionFilter.value = sectionFilter.value === card.dataset.section ? "" : card.dataset.section;
      draw(sections);
    };
  }
  document.onkeydown = event => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    } else if (event.key === "Escape") {
      for (const control of controls) control.value = "";
      draw(sections);
    }
  };
  byId("filters").hidden = !rows.length;
  byId("legend").hidden = !rows.some(row => row.h);
  if (byId("left-out")) byId("filters").after(byId("left-out"));
  draw(sections);
  document.body.dataset.ready = "";
}

start().catch(error => byId("filters").after(make("p", "notice", `The lists could not be drawn: ${error.message}`)));

// Starts the page. Until the script has failed, the plain list of failures stays hidden.
document.documentElement.classList.add("scripted");

function takeRows(rows) {
  for (const row of rows.slice(shown.rows.length)) shown.lists.get(row.section).rows.push(row);
  shown.rows = rows.slice();
}

function offer(key) {
  const values = new Set(shown.rows.map(row => row[key]));
  values.delete(undefined);
  for (const value of [...values].sort()) byId(key).add(new Option(value, value));
  byId(key).hidden = values.size < 2;
}

function listen() {
  // The first letter of a search is a step in the browser's history, and the others amend it.
  byId("q").oninput = ({target}) => filter({q: target.value}, Boolean(shown.view.q && target.value && !shown.view.open));
  for (const key of ["status", "env"]) byId(key).oninput = ({target}) => filter({[key]: target.value});
  byId("nothing").querySelector("button").onclick = () => {
    filter(wholeView);
    byId("q").focus();
  };
  for (const node of all(".count")) {
    node.onclick = event => {
      if (!plainClick(event)) return;
      event.preventDefault();
      pickSection(node.dataset.section);
    };
  }
  document.onkeydown = onKey;
  onpopstate = () => followAddress(false);
}

async function start() {
  startTheme();
  all(".chart").forEach(startChart);
  for (const node of all("[data-strip]")) node.replaceChildren(strip(node.dataset.strip));
  for (const section of all("section")) shown.lists.set(Number(section.dataset.index), new List(section));
  if (byId("left-out")) byId("filters").after(byId("left-out"));
  byId("filters").hidden = !document.querySelector(".rows");

  // The rows that matter most come first, and are shown while the rest are read.
  takeRows(await readRows(first => {
    takeRows(first);
    if (!location.hash) drawLists();
  }));
  offer("status");
  offer("env");
  byId("legend").hidden = !document.querySelector("main [data-strip]") && !shown.rows.some(row => row.recent);
  const typed = byId("q").value;
  listen();
  followAddress(true);
  if (typed && document.activeElement === byId("q")) filter({q: typed});
  document.body.dataset.ready = "";
}

addEventListener("DOMContentLoaded", () => start().catch(error => {
  document.documentElement.classList.remove("scripted");
  byId("lists").prepend(make("p", "notice", `The lists could not be drawn: ${error.message}`));
}));

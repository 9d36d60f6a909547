// What the page shows, and the ways in which that changes.
const shown = {rows: [], lists: new Map(), view: wholeView};
const controlKeys = ["q", "status", "env"];

function drawLists() {
  const {view} = shown, matches = matcher(view), filtered = isFiltered(view);
  let found = 0;
  for (const list of shown.lists.values()) found += list.show(view, matches);
  for (const key of controlKeys) if (byId(key).value !== view[key]) byId(key).value = view[key];
  for (const node of all(".count")) node.ariaCurrent = node.dataset.section === view.section;
  const {noun, total} = document.body.dataset;
  byId("found").textContent = filtered ? `${count(found, noun)} found` : count(Number(total) || shown.rows.length, noun);
  byId("nothing").hidden = !filtered || found > 0;
  performance.mark("drawn");
}

// filter changes some filters, as the reader asked.
function filter(change, replace) {
  shown.view = {...shown.view, ...change, open: "", nth: ""};
  drawLists();
  if (byId("lists").getBoundingClientRect().top < 0) scrollBy(0, byId("lists").getBoundingClientRect().top);
  remember(shown.view, replace);
}

// toggleRow opens or closes a row, as the reader asked. Other rows stay as they are.
function toggleRow(node) {
  setOpen(node, !node.open);
  if (node.open) {
    shown.view = {...shown.view, ...viewOfRow(shown.rows, node.row)};
  } else if (rowOfView(shown.rows, shown.view) === node.row) {
    shown.view = {...shown.view, open: "", nth: ""};
  }
  remember(shown.view);
}

// followAddress shows the view that the address holds: at the start, after a link, and after Back.
function followAddress(redraw) {
  const was = shown.view, view = shown.view = viewInAddress();
  const left = rowOfView(shown.rows, was), wanted = rowOfView(shown.rows, view);
  if (redraw || filterKeys.some(key => was[key] !== view[key])) {
    drawLists();
  } else if (left && left !== wanted) {
    const node = shown.lists.get(left.section).nodeOf(left);
    if (node) setOpen(node, Boolean(left.open));
  }
  if (wanted) {
    const node = shown.lists.get(wanted.section).reveal(wanted);
    setOpen(node, true);
    node.firstChild.focus({preventScroll: true});
    node.scrollIntoView({block: "nearest"});
  }
}

// pickSection filters by a section, or stops doing so. On a small screen it brings the list into view.
function pickSection(name) {
  filter({section: shown.view.section === name ? "" : name});
  const section = byId(`section=${shown.view.section}`);
  if (section && !section.hidden && section.getBoundingClientRect().top > innerHeight * 0.4) {
    section.querySelector("h2").focus({preventScroll: true});
    section.scrollIntoView();
  }
}

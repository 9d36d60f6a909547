// A view is what the page shows: its filters, and the row that is open. The address holds it after the #.
const filterKeys = ["q", "section", "status", "env"];
const wholeView = {q: "", section: "", status: "", env: "", open: "", nth: ""};

function viewInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(Object.keys(wholeView).map(key => [key, given.get(key) ?? ""]));
}

const addressOf = view => "#" + new URLSearchParams(Object.entries(view).filter(([, value]) => value));
const isFiltered = view => filterKeys.some(key => view[key].trim());

// remember puts a view in the address, as a step that Back undoes unless it replaces the last one.
function remember(view, replace) {
  if (addressOf(view) !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", addressOf(view));
}

const fullName = row => (row.suite ? `${row.suite} ` : "") + (row.name ?? "(no name)") + (row.env ? ` [${row.env}]` : "");
const rowsNamed = (rows, name) => rows.filter(row => fullName(row) === name);

// viewOfRow names a row. Where its name repeats, nth tells which it is.
function viewOfRow(rows, row) {
  const open = fullName(row), nth = rowsNamed(rows.filter(other => other.name === row.name), open).indexOf(row) + 1;
  return {open, nth: nth > 1 ? String(nth) : ""};
}

const rowOfView = (rows, {open, nth}) => open ? rowsNamed(rows, open)[(nth || 1) - 1] : undefined;

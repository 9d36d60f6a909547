// A row's line, and what it opens to.
const opens = row => Boolean(row.message || row.trace || row.command || row.facts || row.results);

function drawLine(row) {
  const closed = !opens(row), gist = row.message?.trim().split("\n", 1)[0].replace(/^(.{240}).+/u, "$1…");
  const title = make("span", "title", make("b", "name", link(row.name ?? "(no name)", closed && row.url)), " ",
    row.blocks && make("span", "tag bad", "blocks"), " ", row.env && make("span", "tag", row.env), " ",
    make("span", "about", row.suite, ...(closed ? linked(row.about) : [unlinked(row.about)]), " ", row.owners && make("span", "owners", `owned by ${row.owners}`)));
  return make(closed ? "div" : "summary", "line", statusOf(row.status), title,
    gist && make("code", "gist", gist), (row.at || row.remark) && make("span", "remark", row.at && place(row.at), " ", row.remark),
    make("span", "trend", row.recent && strip(row.recent), row.spark && spark(row.spark, row.range)),
    make("span", "figure", row.figure));
}

// drawRow draws a row's line. Its details wait until it is opened.
function drawRow(row) {
  const line = drawLine(row), node = opens(row) ? make("details", "row", line) : make("div", "row", line);
  node.row = row;
  if (opens(row)) {
    line.onclick = event => {
      event.preventDefault();
      toggleRow(node);
    };
    setOpen(node, Boolean(row.open));
  } else {
    line.tabIndex = -1;
  }
  return node;
}

function setOpen(node, open) {
  if (!opens(node.row)) return;
  if (open && node.childElementCount === 1) node.append(drawDetail(node.row));
  node.open = open;
}

// What an open row shows.
function drawDetail(row) {
  const facts = [
    row.kind && fact("Type", make("code", "", row.kind)),
    row.command && fact(row.step, command(row.command)),
    ...(row.facts ?? []).map(({label, text}) => fact(label, ...linked(text))),
    row.results && fact(row.results.label, resultList(row.results)),
  ].filter(Boolean);
  return make("div", "detail",
    row.before ? beforeAndNow(row) : row.message && make("pre", "message", row.message),
    facts.length && make("dl", "facts", ...facts),
    make("div", "last", row.trace && make("details", "trace", make("summary", "", "Trace"), make("pre", "", row.trace)),
      make("span", "links", row.source && link("View the source", row.source, "source"),
        link("Link to this", addressOf(viewOfRow(shown.rows, row)), "permalink"))));
}

const fact = (label, ...content) => make("div", "", make("dt", "", label), make("dd", "", ...content));

function beforeAndNow({before, message, at}) {
  const moved = before.at !== at;
  const side = (className, label, at, text) => make("div", className,
    make("b", "dim", label), make("div", "message", make("pre", "", text ?? "(no message)"), moved && at && place(at)));
  return make("div", "pair", side("now", "Now", at, message), side("before", `Before, ${before.where}`, before.at, before.message));
}

function command(text) {
  const code = make("code", "", ...text.split(/( )/).map(word => word.trim() ? make("span", "", word) : word));
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // for a page that may not use the clipboard
      copy.textContent = "Selected";
    }
    setTimeout(() => copy.textContent = "Copy", 1500);
  });
  return make("span", "command", code, copy);
}

function resultList({list, more}) {
  return make("ol", "results", ...list.map(({status, about, message}) =>
    make("li", "", statusOf(status), make("span", "", make("span", "dim", ...linked(about)), " ", message && make("code", "", message)))),
  more && make("li", "dim", `… and ${more}`));
}

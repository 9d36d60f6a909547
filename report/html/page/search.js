// withSearchText gives a row the text in which a search looks.
function withSearchText(row) {
  const results = row.results?.list.map(result => result.message).join(" ");
  row.text = [row.suite, row.name, row.env, row.owners, row.at, row.about && unlinked(row.about), row.remark,
    row.kind, row.message, row.trace, row.before?.message, results, row.group?.id].filter(Boolean).join(" ");
  return row;
}

// termPattern matches a word of a search in any letter case. People join a suite and a name
// in many ways, such as CartTest.adds, CartTest#adds and tests/test_cart.py::test_adds.
function termPattern(term) {
  const literal = text => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const parts = term.split(/(?<=.)(?:\.py::|::|[.#/])(?=.)/);
  return new RegExp(parts.map(literal).join("(?:\\.py ?)?(?:::|[.#/ ])"), "i");
}

// matcher returns the test for the rows of a view.
function matcher({q, status, env}) {
  const patterns = q.split(/\s+/).filter(Boolean).map(termPattern);
  return row => (!status || row.status === status) && (!env || row.env === env) && patterns.every(pattern => pattern.test(row.text));
}

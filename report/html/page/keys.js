// A slash goes to the search, and Escape closes or clears one thing.
function onKey(event) {
  if (event.key === "/" && event.target !== byId("q") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId("q").focus();
  } else if (event.key === "Escape") {
    event.preventDefault(); // a search box would clear itself as well
    closeAround(event.target) || clearOneFilter(event.target);
  }
}

// closeAround closes the innermost open thing that holds the focus, and reports whether there was one.
function closeAround(focused) {
  const details = focused.closest("details[open]");
  if (!details) return false;
  if (details.row) toggleRow(details);
  else details.open = false;
  details.firstChild.focus();
  return true;
}

// clearOneFilter clears the filter that has the focus, or else the first that is set. The focus goes to its control.
function clearOneFilter(focused) {
  const own = focused.matches(".count") ? "section" : focused.id;
  const key = [own, "q", "env", "status", "section"].find(key => filterKeys.includes(key) && shown.view[key]);
  if (!key) return;
  const control = key === "section" ? document.querySelector(".count[aria-current=true]") : byId(key);
  filter({[key]: ""});
  (control?.checkVisibility() ? control : byId("q")).focus();
}

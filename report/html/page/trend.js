// A test's recent results and durations, as small pictures.
function strip(text) {
  const marks = [...text], kinds = {"✗": "red", "~": "retried", "-": "idle"};
  const node = make("span", "strip", ...marks.map(mark => make("i", kinds[mark])));
  const times = mark => marks.filter(each => each === mark).length;
  node.role = "img";
  node.title = `Red in ${times("✗")} of ${count(marks.length, "recent result")}` + (times("~") ? `, and passed on a retry in ${times("~")}` : "");
  return node;
}

function spark(letters, range) {
  const points = [...letters].map((c, i) => `${100 * i / (letters.length - 1)},${"z".charCodeAt(0) - c.charCodeAt(0)}`);
  return shape("svg", {class: "spark", viewBox: "0 0 100 25", preserveAspectRatio: "none", role: "img"},
    shape("title", {}, `Took ${range}`), shape("polyline", {points: points.join(" ")}));
}

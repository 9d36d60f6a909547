// Helpers that make elements. Untrusted text reaches the page as text nodes only.
const byId = id => document.getElementById(id);
const all = selector => [...document.querySelectorAll(selector)];
const withCommas = n => String(n).replace(/\B(?=(\d{3})+$)/g, ",");
const count = (n, noun) => `${withCommas(n)} ${noun}${n === 1 ? "" : "s"}`;

// make leaves out the children that are empty.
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

const link = (text, href, className) => href ? Object.assign(make("a", className, text), {href}) : text;
const button = (text, onclick, className) => Object.assign(make("button", className, text), {type: "button", onclick});
const linked = spans => (spans ?? []).map(span => link(span.text, span.url));
const unlinked = spans => (spans ?? []).map(span => span.text).join("");

function statusOf(status) {
  const node = make("span", "status", status);
  node.dataset.status = status;
  return node;
}

// place shows a file and a line. A long path wraps after a slash, and never within the line's number.
function place(at) {
  const [, file, line] = at.match(/^(.*?)(.{0,4}:\d+)?$/s);
  return make("code", "at", ...file.split(/(?<=\/)/).flatMap(part => [part, part.endsWith("/") && make("wbr")]), line && make("span", "whole", line));
}

// plainClick reports whether a click on a link is meant for this tab.
const plainClick = event => !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

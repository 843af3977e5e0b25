// Elements and formats. Everything from a recording enters the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const quiet = (...children) => element("span", { class: "quiet" }, ...children);
const code = (text) => element("span", { class: "name" }, text);
const badge = (text, kind = "") => element("span", { class: `badge ${kind}` }, text);

const nameButton = (text, title, onclick) =>
  element("button", { type: "button", class: "link name", title, onclick }, text);

function legendEntry(color, label) {
  return element("span", {}, element("i", { style: `background: var(--${color})` }), label);
}

const formatCount = new Intl.NumberFormat("en").format;
const plural = (noun) => noun + (/(ch|s)$/.test(noun) ? "es" : "s");
const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
const counted = (count, noun) => `${formatCount(count)} ${count === 1 ? noun : plural(noun)}`;

// Only all is 100%, and only none is 0%.
function formatShare(part, whole) {
  if (part === 0 || whole === 0) return "0%";
  if (part === whole) return "100%";
  const percent = (100 * part) / whole;
  if (percent < 0.1) return "under 0.1%";
  return (percent > 99 && percent < 100) || percent < 1 ? `${Math.floor(percent * 10) / 10}%` : `${Math.round(percent)}%`;
}

// Beside a `whole` of some minutes, seconds are given as minutes too.
function formatTime(ms, whole) {
  const rounded = (value) => Number(value.toPrecision(3));
  if (ms < 1) return `${Number(ms.toFixed(2))} ms`;
  if (ms < 999.5) return `${rounded(ms)} ms`;
  if (ms < 120e3 && !(whole >= 120e3 && ms >= 30e3)) return `${rounded(ms / 1e3)} s`;
  return ms < 7200e3 ? `${rounded(ms / 60e3)} min` : `${rounded(ms / 3600e3)} h`;
}

const formatDate = (unixMs) => `${new Date(unixMs).toISOString().slice(0, 16).replace("T", " ")} UTC`;

// com.acme.Cart.add(java.lang.String) becomes Cart.add(String). A test's own name is left alone.
function withoutPackages(name) {
  const end = name.includes("#") ? name.indexOf("#") : name.length;
  return name.slice(0, end).replace(/(?<![\w$.])(?:[a-z_][a-z0-9_]*\.)+(?=[A-Z])/g, "") + name.slice(end);
}

// Leaves alone what is being typed, which may have spaces around it.
function setSearchBox(id, text) {
  if (byId(id).value.trim() !== text) byId(id).value = text;
}

// Not `disabled`, which would drop the keyboard's focus.
const setEnabled = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);

function showTooltip(x, y, lines) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...lines.map((line) => element("div", {}, line)));
  tooltip.hidden = false;
  tooltip.style.left = "0";
  tooltip.style.left = `${Math.max(4, Math.min(x + 14, innerWidth - tooltip.offsetWidth - 20))}px`;
  tooltip.style.top = `${Math.min(y + 18, innerHeight - tooltip.offsetHeight - 4)}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

// Calls `draw` now and whenever the element's width changes.
function followWidth(node, draw) {
  let width = node.clientWidth;
  draw();
  new ResizeObserver(() => {
    if (node.clientWidth === width) return;
    width = node.clientWidth;
    requestAnimationFrame(draw);
  }).observe(node);
}

// The first index from `low` up to `high` at which `isPast` holds, or `high`.
function firstIndex(low, high, isPast) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Saves a chart with its labels as one SVG file, which needs no style sheet.
const NS = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const FONT = ["font-family", "font-size", "font-weight"];
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity"];

function add(parent, name, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(NS, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text.replace(/[\0-\x1f\ufffe\uffff]/g, " "); // XML cannot hold them
  return element;
}

function styles(element, names) {
  const computed = getComputedStyle(element);
  return Object.fromEntries(names.map((name) => [name, computed.getPropertyValue(name)]));
}

function copyShapes(from, into) {
  for (const shape of from.children) {
    if (shape.matches("a")) copyShapes(shape, into);
    if (shape.matches("a, title")) continue;
    const isText = shape.matches("text");
    const attributes = styles(shape, isText ? [...PAINT, ...FONT] : PAINT);
    for (const { name, value } of shape.attributes) {
      const length = shape[name]?.baseVal; // a percentage becomes a number
      if (name !== "class") attributes[name] ??= length?.value ?? (isText && length?.[0]?.value || value);
    }
    const copy = add(into, shape.localName, attributes, isText ? shape.textContent : "");
    if (!isText) copyShapes(shape, copy);
  }
}

// Each line of the page's text becomes a <text> at the same place.
function copyText(node, into, origin) {
  const range = document.createRange();
  const lines = [];
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    const last = lines.at(-1);
    if (last?.top === top) Object.assign(last, { text: `${last.text} ${word}`, left: Math.min(left, last.left), right: Math.max(right, last.right) });
    else if (height) lines.push({ text: word, left, right, top, height });
  }
  const { color, ...font } = styles(node.parentElement, [...FONT, "color", "direction"]);
  for (const { text, left, right, top, height } of lines) {
    const place = { x: (left + right) / 2 - origin.x, y: top + height / 2 - origin.y, dy: "0.35em" };
    add(into, "text", { ...place, ...font, fill: color, "text-anchor": "middle" }, text);
  }
}

function copy(element, into, origin) {
  if (element.matches(".unseen, .page-only, button")) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  if (!width) return;
  if (element.matches("svg")) {
    const { a, d, e, f } = element.getScreenCTM();
    return copyShapes(element, add(into, "g", { transform: `matrix(${a} 0 0 ${d} ${e - origin.x} ${f - origin.y})` }));
  }
  const fill = getComputedStyle(element).backgroundColor;
  if (fill !== "rgba(0, 0, 0, 0)") add(into, "rect", { x: x - origin.x, y: y - origin.y, width, height, rx: 4, fill: plain(fill) });
  for (const node of element.childNodes) {
    if (node instanceof Text) copyText(node, into, origin);
    else if (node instanceof Element) copy(node, into, origin);
  }
}

// A mixed colour is computed as color(srgb 0.1 0.2 0.3), which drawing programs do not read.
const plain = (colour) => colour.replace(/color\(srgb (\S+) (\S+) ([\d.]+).*/, (_, ...parts) => `rgb(${parts.slice(0, 3).map((part) => Math.round(255 * part))})`);

function drawing(chart, title) {
  // A copy is laid out in light colours and at a paper's width, whatever the screen.
  const sheet = document.body.appendChild(chart.cloneNode(true));
  sheet.className = "on-paper";
  const { x, y, width, height } = sheet.getBoundingClientRect();
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  const file = add(new DocumentFragment(), "svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}` });
  add(file, "title", {}, title);
  add(file, "rect", { ...size, fill: "white" });
  copy(sheet, file, { x: x - MARGIN, y: y - MARGIN });
  sheet.remove();
  return new XMLSerializer().serializeToString(file);
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-svg]")) return;
  const svg = drawing(target.parentElement.previousElementSibling, target.dataset.title);
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: target.dataset.svg }).click();
});

// Small builders. Users' text only ever goes in through textContent.
export const $ = (id) => document.getElementById(id);

export function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** A template's element, and its descendants by their data-part. */
export function copyOf(template) {
  const node = template.content.firstElementChild.cloneNode(true);
  return { node, parts: partsOf(node) };
}

export function partsOf(node) {
  return Object.fromEntries(Array.from(node.querySelectorAll("[data-part]"), (part) => [part.dataset.part, part]));
}

export function fill(node, text) {
  node.textContent = text ?? "";
  node.hidden = !text;
}

export const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));

export function scoreChip(score) {
  const chip = element("span", signed(score), { className: "score" });
  chip.dataset.score = score;
  return chip;
}

export function pointDictionariesAt(text = "") {
  for (const link of document.querySelectorAll("[data-address]")) {
    link.href = link.dataset.address.replaceAll("{word}", encodeURIComponent(text));
  }
}

export function wordNode(text) {
  const { language, direction } = $("screen").dataset;
  return element("bdi", text, { className: "word", lang: language, dir: direction });
}

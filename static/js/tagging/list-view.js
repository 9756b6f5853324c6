// The whole batch as a list, filtered by answer and edited in place.
import { $, copyOf, fill, partsOf, wordNode } from "./dom.js";
import { opinionsOn, warningsFor } from "./feedback.js";
import { flags } from "./status.js";
import { markPressed } from "./word-view.js";
import { changes, confirmsSuggestion, isAnswered, partsOfSpeech, words } from "./work.js";

const TESTS = {
  all: () => true,
  disputed: (word) => Boolean(word.disagreement),
  untagged: (word) => !isAnswered(word),
  confirmed: confirmsSuggestion,
  flagged: (word) => word.flag !== "",
};
const testOf = (filter) => TESTS[filter] ?? ((word) => word.score === Number(filter));
const rank = (word) => word.disagreement?.rank ?? words.length;

let filter = "all";
let shown = []; // it stays as it is while its rows are edited, so that no row jumps away
let rows = new Map();
let marked;

function drawRow(word) {
  const row = rows.get(word);
  if (!row) return;
  const parts = partsOf(row);
  fill(parts.flag, flags[word.flag]);
  parts.confirmed.hidden = !confirmsSuggestion(word);
  row.querySelector("[data-part=comment]").textContent = word.comment;
  parts.feedback.replaceChildren(...opinionsOn(word), ...warningsFor(word));
  markPressed(row.querySelectorAll(".picks button"), word);
}

function newRow(word) {
  const { node, parts } = copyOf($("row"));
  node.dataset.word = parts.word.dataset.open = word.id;
  parts.word.append(wordNode(word.word));
  parts.pos.textContent = partsOfSpeech[word.pos];
  fill(parts.gloss, word.gloss);
  return node;
}

function drawFilters() {
  for (const button of $("filters").querySelectorAll("button")) {
    const count = words.filter(testOf(button.value)).length;
    button.lastElementChild.textContent = `(${count})`;
    button.hidden = !count && button.value in TESTS && button.value !== filter;
    button.setAttribute("aria-pressed", button.value === filter);
  }
}

const step = (word, by) => shown[shown.indexOf(word) + by] ?? word;

export const listView = {
  enter(word, newFilter = filter) {
    filter = newFilter;
    shown = words.filter(testOf(filter)).sort((a, b) => rank(a) - rank(b));
    rows = new Map(shown.map((each) => [each, newRow(each)]));
    shown.forEach(drawRow);
    $("rows").replaceChildren(...rows.values());
    drawFilters();
    return rows.has(word) ? word : shown[0];
  },
  show(word) {
    if (marked === rows.get(word)) return;
    marked?.removeAttribute("aria-current");
    marked = rows.get(word);
    marked?.setAttribute("aria-current", "true");
    marked?.scrollIntoView({ block: "nearest" });
  },
  after: (word) => step(word, 1),
  before: (word) => step(word, -1),
  beyond: (word) => step(word, 1),
  redraw: () => shown.forEach(drawRow),
};

changes.addEventListener("word", ({ detail }) => {
  if ($("screen").dataset.view !== "list") return;
  drawRow(detail);
  drawFilters();
});

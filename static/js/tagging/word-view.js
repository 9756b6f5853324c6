// One large word at a time.
import { $, element, fill, scoreChip, wordNode } from "./dom.js";
import { notesFor, opinionsOn } from "./feedback.js";
import { flags } from "./status.js";
import { answerNode, isAnswered, partsOfSpeech, words } from "./work.js";

const RECENT = 6;
const trail = words.filter(isAnswered); // the words that were answered or left, oldest first
let justLeft; // where Back goes first, since moving on may have jumped over answered words

// The same room for every word's meaning, so that the buttons never move under a finger.
$("sense").hidden = !words.some((word) => word.gloss || word.suggestion_note);

export function markPressed(buttons, word) {
  for (const button of buttons) button.setAttribute("aria-pressed", Number(button.value) === word.score);
}

function draw(word) {
  $("finished").hidden = Boolean(word);
  $("notes").replaceChildren(...(word ? notesFor(word) : []));
  if (!word) return;
  $("word").textContent = word.word;
  $("word").dataset.length = word.word.length > 30 ? "longest" : word.word.length > 9 ? "long" : "";
  fill($("pos"), partsOfSpeech[word.pos]);
  fill($("flagged"), flags[word.flag]);
  $("retired").hidden = !word.retired;
  fill($("own-comment"), word.comment);
  // A sense's own example is part of its meaning. Examples from a corpus stay folded away.
  const example = word.gloss && word.sense && word.examples[0];
  fill($("gloss"), example ? `${word.gloss}: “${example}”` : word.gloss);
  fill($("synonyms"), word.synonyms.join(", "));
  fill($("path"), word.suggestion_note);
  $("confirm").hidden = (word.suggestion ?? null) === null;
  if (!$("confirm").hidden) $("suggestion").replaceChildren(scoreChip(word.suggestion));
  $("examples").hidden = !word.examples.length;
  $("examples").open = false;
  $("examples").lastElementChild.replaceChildren(...word.examples.map((text) => element("li", text)));
  $("feedback").replaceChildren(...opinionsOn(word));
  markPressed(document.querySelectorAll(".scale button"), word);
}

function drawRecent() {
  const recent = [...new Set(trail.slice(-4 * RECENT).reverse())].filter(isAnswered).slice(0, RECENT);
  $("recent").replaceChildren(
    ...recent.map((word) => {
      const button = element("button", "", { className: "plain" });
      button.dataset.open = word.id;
      button.append(wordNode(word.word), " ", answerNode(word));
      const item = element("li");
      item.append(button);
      return item;
    }),
  );
}

/** The next word that needs an answer. Those left for later come when no other remains. */
function nextToAnswer(word) {
  const after = words.indexOf(word) + 1;
  const open = [...words.slice(after), ...words.slice(0, after)].filter((other) => !isAnswered(other));
  return open.find((other) => !other.later) ?? open[0];
}

function beside(word, by) {
  justLeft = undefined;
  return words[(word ? words.indexOf(word) : words.length) + by];
}

export const wordView = {
  enter(word) {
    justLeft = undefined;
    // The list may have been scrolled far down.
    if ($("word-view").getBoundingClientRect().top < 0) $("screen").scrollIntoView();
    return word ?? nextToAnswer();
  },
  show(word) {
    draw(word);
    drawRecent();
  },
  after(word, wasAnswered) {
    trail.push((justLeft = word));
    // In a finished batch, changing answers moves on through it.
    return nextToAnswer(word) ?? (wasAnswered ? words[words.indexOf(word) + 1] : undefined);
  },
  before(word) {
    const [left, previous] = [justLeft, beside(word, -1)];
    return left && left !== word ? left : (previous ?? word);
  },
  beyond: (word) => word && (beside(word, 1) ?? nextToAnswer(word)),
};

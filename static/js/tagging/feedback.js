// What others and the guideline checks say about a word. None of it blocks an answer.
import { $, copyOf, element, scoreChip, wordNode } from "./dom.js";
import { answerNode, byId, canContest, partsOfSpeech } from "./work.js";

let hints = {};

export async function loadHints() {
  try {
    const response = await fetch($("screen").dataset.hints);
    if (response.ok) hints = await response.json();
  } catch {
    // Tagging goes on without them.
  }
}

function relatedScore({ related }) {
  return byId.get(related.id)?.score ?? related.score;
}

function hintNode(word, hint) {
  const { node, parts } = copyOf($("hint"));
  if (hint.clashes.length) {
    node.classList.add("warning");
    parts.word.append(wordNode(word.word), " ", scoreChip(word.score));
  }
  parts.message.textContent = hint.message;
  if (hint.related.id !== word.id) {
    parts.related.append(wordNode(hint.related.word), ` ${partsOfSpeech[hint.related.pos]} `);
    if (relatedScore(hint) !== null) parts.related.append(scoreChip(relatedScore(hint)));
  }
  if (!hint.guideline) parts.guideline.remove();
  parts.guideline.href = `#guideline-${hint.guideline}`;
  parts.guideline.textContent = parts.guideline.dataset.text.replace("#", hint.guideline);
  return node;
}

/** The checks that this word's score goes against. */
export function warningsFor(word) {
  const clash = (hint) => hint.clashes.some(([own, other]) => own === word.score && other === relatedScore(hint));
  return (hints[word.id] ?? []).filter(clash).map((hint) => hintNode(word, hint));
}

/** The same spelling under other parts of speech. */
export function notesFor(word) {
  return (hints[word.id] ?? []).filter((hint) => !hint.clashes.length).map((hint) => hintNode(word, hint));
}

/** Which answer the word will get, where that is not this person's own. */
function whatCounts({ score, flag, expert, ruling, contests, withdrawn }) {
  const texts = $("what-counts").dataset;
  if (withdrawn) return texts.withdrawn;
  if (ruling) return ruling.score === score ? "" : texts.ruling;
  if (!expert || expert.score === score) return "";
  return flag || expert.flag ? texts.flag : contests ? texts.contested : texts.expert;
}

/** The expert's answer from a judged round, the supervisor's ruling, and which of them counts. */
export function opinionsOn(word) {
  const nodes = [];
  const counts = whatCounts(word);
  if (word.disagreement || (word.expert && word.expert.score !== word.score)) {
    const { node, parts } = copyOf($("expert-says"));
    parts.answer.append(answerNode(word.expert));
    parts.comment.textContent = word.expert.comment;
    parts.contested.hidden = !word.contests;
    node.querySelector("[data-contest]").hidden = word.contests || !canContest(word);
    nodes.push(node);
  }
  if (word.ruling) {
    const { node, parts } = copyOf($("ruling-says"));
    if (word.ruling.score !== null) parts.answer.replaceChildren(scoreChip(word.ruling.score));
    parts.comment.textContent = word.ruling.comment;
    nodes.push(node);
  }
  if (counts) nodes.push(element("div", counts, { className: "help" }));
  return nodes;
}

/** The notes on a word that was just answered, for when the screen has moved on. */
export function afterthoughtsOn(word) {
  const told = whatCounts(word);
  if (!told) return warningsFor(word);
  const node = element("p", "", { className: "notice info" });
  node.append(wordNode(word.word), " ", answerNode(word), " ", told);
  return [node, ...warningsFor(word)];
}

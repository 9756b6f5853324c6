// The batch's words and this person's answers. Every answer goes through `answer`.
import { $, element, scoreChip } from "./dom.js";
import { newRequestId } from "./outbox.js";
import { answerText, flags, outbox } from "./status.js";

export const { words, partsOfSpeech } = JSON.parse($("work").textContent);
export const byId = new Map(words.map((word) => [word.id, word]));
export const changes = new EventTarget();

const { url, commentsUrl, batch, name } = $("screen").dataset;
const round = Number($("screen").dataset.round);
const guidelineVersion = Number($("screen").dataset.guidelines);
const BLANK = { score: null, flag: "", proposed_spelling: "", proposed_pos: "", comment: "", contests: false, saw_suggestion: false };
const fieldsOf = (source) => Object.fromEntries(Object.keys(BLANK).map((name) => [name, source[name] ?? BLANK[name]]));

export const isAnswered = (word) => word.score !== null || word.flag !== "";
export const canContest = ({ expert, ruling, score }) => Boolean(expert) && !ruling && score !== expert.score;
export const confirmsSuggestion = (word) => word.saw_suggestion && word.score !== null && word.score === word.suggestion;

export function answerNode({ score, flag }) {
  return flag ? element("span", flags[flag], { className: "badge flagged" }) : scoreChip(score);
}

function change(word, fields) {
  Object.assign(word, fields);
  changes.dispatchEvent(new CustomEvent("word", { detail: word }));
}

const apply = (word, answer) => change(word, { ...fieldsOf(answer), request_id: answer.request_id });

function send(address, word, fields) {
  const before = { ...fieldsOf(word), request_id: word.request_id };
  const answer = { ...fields, entry: word.id, round, request_id: newRequestId() };
  const label = { batch: name, word: word.word, answer: answerText(fieldsOf(answer)) };
  outbox.add({ url: address, answer, before, label });
  return answer;
}

export function answer(word, fields) {
  // The server adds a word's draft comment to its first answer, so the draft must be up to date.
  if (!isAnswered(word) && word.comment && (fields.comment ?? word.comment) !== word.comment) draftComment(word, fields);
  const given = { ...fieldsOf(word), ...fields, guideline_version: guidelineVersion, replaces: word.request_id };
  apply(word, send(url, word, given));
  if (word.later) setLater(word, false);
}

/** A comment on a word that has no answer yet. */
export function draftComment(word, { comment }) {
  send(commentsUrl, word, { comment });
  if (!isAnswered(word)) change(word, { comment });
}

// Which words were left for later is kept in this browser alone.
const notesKey = `tarazu:${outbox.owner}:notes:${batch}`;
const readNotes = () => JSON.parse(localStorage.getItem(notesKey) ?? "{}");

export function setLater(word, later) {
  word.later = later;
  localStorage.setItem(notesKey, JSON.stringify({ ...readNotes(), [word.id]: later ? { later } : undefined }));
}

function wordOf(letter) {
  const isOurs = [url, commentsUrl].includes(letter.url) && letter.answer.round === round;
  return isOurs ? byId.get(letter.answer.entry) : undefined;
}

function take(letter) {
  const word = wordOf(letter);
  if (!word) return;
  if (letter.url === commentsUrl) {
    if (!isAnswered(word)) change(word, { comment: letter.answer.comment });
  } else if (!letter.problem) apply(word, letter.answer);
  else if (word.request_id === letter.answer.request_id) apply(word, letter.current ?? letter.before);
}

for (const [, letter] of outbox.waiting) take(letter);
for (const [id, notes] of Object.entries(readNotes())) {
  const word = byId.get(Number(id));
  if (!word) continue;
  if (notes.comment) draftComment(word, notes); // earlier versions kept such comments here
  setLater(word, Boolean(notes.later) && !isAnswered(word));
}
outbox.addEventListener("elsewhere", ({ detail }) => take(detail));
outbox.addEventListener("receipt", ({ detail: { letter, receipt } }) => {
  const word = wordOf(letter);
  if (!word) return;
  // The server has joined an answer and a comment that were given in different places.
  const isLatest = word.request_id === (letter.url === url ? letter.answer : letter.before).request_id;
  if (receipt.status === "saved" && receipt.current && isLatest) apply(word, receipt.current);
  if (receipt.guideline_version > guidelineVersion) $("new-guidelines").hidden = false;
  // Stale with nothing to replace: the round is closed, so further tagging would be wasted.
  if (receipt.status === "stale" && !receipt.current) {
    $("desk").hidden = true;
    $("closed").hidden = false;
  }
});
outbox.addEventListener("refused", ({ detail }) => take({ ...detail, problem: true }));

// The batch's words and this person's answers. Every answer goes through `answer`.
import { $, element, scoreChip, signed } from "./dom.js";
import { newRequestId } from "./outbox.js";
import { outbox } from "./status.js";

export const { words, flags, partsOfSpeech } = JSON.parse($("work").textContent);
export const byId = new Map(words.map((word) => [word.id, word]));
export const changes = new EventTarget();

const { url, batch, name } = $("screen").dataset;
const round = Number($("screen").dataset.round);
const guidelineVersion = Number($("screen").dataset.guidelines);
const BLANK = { score: null, flag: "", proposed_spelling: "", proposed_pos: "", comment: "", contests: false };
const fieldsOf = (source) => Object.fromEntries(Object.keys(BLANK).map((name) => [name, source[name] ?? BLANK[name]]));

export const isAnswered = (word) => word.score !== null || word.flag !== "";

export function answerNode({ score, flag }) {
  return flag ? element("span", flags[flag], { className: "badge flagged" }) : scoreChip(score);
}

function apply(word, answer) {
  Object.assign(word, fieldsOf(answer), { request_id: answer.request_id });
  changes.dispatchEvent(new CustomEvent("word", { detail: word }));
}

export function answer(word, fields) {
  const before = { ...fieldsOf(word), request_id: word.request_id };
  const given = { ...before, ...fields, entry: word.id, round, guideline_version: guidelineVersion };
  Object.assign(given, { request_id: newRequestId(), replaces: before.request_id });
  const label = { batch: name, word: word.word, answer: given.flag ? flags[given.flag] : signed(given.score) };
  outbox.add({ url, answer: given, before, label });
  apply(word, given);
  note(word, null);
}

// Until a word has an answer to carry them, "later" and a comment are kept in this browser.
const notesKey = `tarazu:${outbox.owner}:notes:${batch}`;
const readNotes = () => JSON.parse(localStorage.getItem(notesKey) ?? "{}");

export function note(word, fields) {
  if (!fields && !word.noted) return;
  const notes = readNotes();
  notes[word.id] = fields ? { ...notes[word.id], ...fields } : undefined;
  localStorage.setItem(notesKey, JSON.stringify(notes));
  Object.assign(word, fields ?? { later: false }, { noted: Boolean(fields) });
  changes.dispatchEvent(new CustomEvent("word", { detail: word }));
}

function wordOf(letter) {
  return letter.url === url && letter.answer.round === round ? byId.get(letter.answer.entry) : undefined;
}

function take(letter) {
  const word = wordOf(letter);
  if (!word) return;
  if (!letter.problem) apply(word, letter.answer);
  else if (word.request_id === letter.answer.request_id) apply(word, letter.current ?? letter.before);
}

for (const [id, fields] of Object.entries(readNotes())) {
  const word = byId.get(Number(id));
  if (word && !isAnswered(word)) Object.assign(word, fields, { noted: true });
}
for (const [, letter] of outbox.waiting) take(letter);
outbox.addEventListener("elsewhere", ({ detail }) => take(detail));
outbox.addEventListener("receipt", ({ detail: { letter, receipt } }) => {
  if (!wordOf(letter)) return;
  if (receipt.guideline_version > guidelineVersion) $("new-guidelines").hidden = false;
  // Stale with nothing to replace: the round is closed, so further tagging would be wasted.
  if (receipt.status === "stale" && !receipt.current) {
    $("desk").hidden = true;
    $("closed").hidden = false;
  }
});
outbox.addEventListener("refused", ({ detail }) => take({ ...detail, problem: true }));

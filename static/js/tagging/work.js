// The batch's words and this person's answers. Every answer goes through `answer`.
import { $, element, scoreChip, signed } from "./dom.js";
import { newRequestId } from "./outbox.js";
import { outbox } from "./status.js";

export const { words, flags, partsOfSpeech } = JSON.parse($("work").textContent);
export const byId = new Map(words.map((word) => [word.id, word]));
export const changes = new EventTarget();

const { url, batch } = $("screen").dataset;
const round = Number($("screen").dataset.round);
const BLANK = { score: null, flag: "", proposed_spelling: "", proposed_pos: "", comment: "", contests: false };
const fieldsOf = (source) => Object.fromEntries(Object.keys(BLANK).map((name) => [name, source[name] ?? BLANK[name]]));

export const isAnswered = (word) => word.score !== null || word.flag !== "";

export function answerNode({ score, flag }) {
  return flag ? element("span", flags[flag], { className: "badge flagged" }) : scoreChip(score);
}

function apply(word, answer) {
  Object.assign(word, fieldsOf(answer), { request_id: answer.request_id ?? null });
  changes.dispatchEvent(new CustomEvent("word", { detail: word }));
}

export function answer(word, fields) {
  const given = { ...fieldsOf({ ...word, ...fields }), entry: word.id, round };
  Object.assign(given, { request_id: newRequestId(), replaces: word.request_id });
  const label = { word: word.word, answer: given.flag ? flags[given.flag] : signed(given.score) };
  outbox.add({ url, answer: given, label });
  note(word, null);
  apply(word, given);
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
  else if (word.request_id === letter.answer.request_id) apply(word, letter.current ?? BLANK);
}

for (const [id, fields] of Object.entries(readNotes())) {
  const word = byId.get(Number(id));
  if (word && !isAnswered(word)) Object.assign(word, fields, { noted: true });
}
for (const [, letter] of outbox.waiting) take(letter);
outbox.addEventListener("elsewhere", ({ detail }) => take(detail));
outbox.addEventListener("refused", ({ detail }) => take({ ...detail, problem: true }));

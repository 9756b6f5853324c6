// The tagging screen: which word is current, and what each control does to it.
import { listenForKeys } from "../keys.js";
import { askComment, askFlag } from "./dialogs.js";
import { $, pointDictionariesAt } from "./dom.js";
import { afterthoughtsOn, loadHints } from "./feedback.js";
import { listView } from "./list-view.js";
import { outbox } from "./status.js";
import { showSubmit, stopSubmitting } from "./submitting.js";
import { wordView } from "./word-view.js";
import { answer, byId, changes, draftComment, isAnswered, setLater, words } from "./work.js";

const screen = $("screen");
const WARNED_FOR = 4; // answers, so that a quick tagger still sees a warning
let view, current;
let lately = [];

function go(word) {
  current = word;
  view.show(word);
  pointDictionariesAt(word?.word);
}

function open(name, word, filter) {
  screen.dataset.view = name;
  view = name === "list" ? listView : wordView;
  go(view.enter(word, filter));
}

const showsSuggestion = (word) => view === wordView && (word?.suggestion ?? null) !== null;

function give(word, fields, { stay = false } = {}) {
  if (!word) return;
  const wasAnswered = isAnswered(word);
  // A contest stands until the person agrees with the expert, and a proposal goes only with its flag.
  word.withdrawn = word.contests && word.expert?.score === (fields.score ?? null);
  const kept = { contests: word.contests && !word.withdrawn, ...(word.flag && { proposed_spelling: "", proposed_pos: "" }) };
  answer(word, { score: null, flag: "", ...kept, saw_suggestion: showsSuggestion(word), ...fields });
  lately = [...new Set([word, ...lately])].slice(0, WARNED_FOR);
  $("warnings").replaceChildren(...lately.flatMap(afterthoughtsOn));
  go(stay ? word : view.after(word, wasAnswered));
}

function comment(word, contests = word?.contests) {
  if (word) askComment(word, contests, (fields) => (isAnswered(word) ? answer : draftComment)(word, fields));
}

function showProgress() {
  const done = words.filter(isAnswered).length;
  Object.assign($("bar"), { max: words.length, value: done });
  $("count").textContent = $("count").dataset.text.replace("##", words.length).replace("#", done);
  showSubmit();
}

const ACTIONS = {
  back: () => go(view.before(current)),
  forward: () => go(view.beyond(current)),
  later() {
    if (current && !isAnswered(current)) setLater(current, true);
    if (current) go(view.after(current, isAnswered(current)));
  },
  confirm: () => showsSuggestion(current) && give(current, { score: current.suggestion }),
  flag: (word = current) => word && askFlag(word, (fields) => give(word, fields)),
  comment: () => comment(current),
  switch: () => open(view === listView ? "word" : "list", current),
  help: () => $("help-dialog").showModal(),
};

screen.addEventListener("click", ({ target }) => {
  const button = target.closest("button:not(dialog *)");
  const inRow = byId.get(Number(target.closest("[data-word]")?.dataset.word));
  if (inRow) go(inRow);
  if (!button || button.closest("#submit")) return;
  stopSubmitting();
  if (button.id in ACTIONS) ACTIONS[button.id]();
  else if ("score" in button.dataset) give(current, { score: Number(button.value) }, { stay: Boolean(inRow) });
  else if ("open" in button.dataset) open("word", byId.get(Number(button.dataset.open)));
  else if ("contest" in button.dataset) comment(current, true);
  else if (button.closest("#filters")) open("list", undefined, button.value);
});

changes.addEventListener("word", ({ detail }) => {
  showProgress();
  if (detail === current) view.show(current);
  else if (!current && !isAnswered(detail)) go(detail);
});
outbox.addEventListener("change", showProgress);
outbox.addEventListener("elsewhere", ({ detail }) => {
  const answered = !detail.problem && detail.answer.request_id === current?.request_id;
  if (answered && view === wordView) go(view.after(current, false));
});
// A page that the Back button brings out of the browser's memory would show old answers.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

listenForKeys({ onMinus: (waiting) => ($("minus").hidden = !waiting) });
open(screen.dataset.view);
showProgress();
loadHints().then(() => (view === listView ? listView.redraw() : view.show(current)));

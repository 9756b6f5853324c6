// Submit waits until every answer is saved, and says so.
import { $, fill } from "./dom.js";
import { outbox } from "./status.js";
import { isAnswered, words } from "./work.js";

const form = $("submit");
const note = $("submit-note");
let asked = false;

const unanswered = () => words.filter((word) => !isAnswered(word)).length;

/** Whatever the person does next, or an answer that is refused, calls off a submit that waits. */
export function stopSubmitting() {
  asked = false;
  fill(note, "");
}

export function showSubmit() {
  const waits = outbox.waiting.length > 0;
  form.hidden = unanswered() > 0;
  // A disabled button takes no focus, and the Enter that follows M would go elsewhere.
  form.querySelector("button").setAttribute("aria-disabled", waits);
  if (!asked || waits) return;
  stopSubmitting();
  form.requestSubmit();
}

form.addEventListener("submit", (event) => {
  if (!outbox.waiting.length) return;
  event.preventDefault();
  event.stopPropagation();
  asked = true;
  fill(note, note.dataset.waits);
});
form.addEventListener("unavailable", () => fill(note, note.dataset.unfinished.replace("#", unanswered())));
outbox.addEventListener("refused", stopSubmitting);
outbox.addEventListener("elsewhere", stopSubmitting);

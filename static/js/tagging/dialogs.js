// Flagging and commenting. While a dialog is open, keys type and tag nothing.
import { $, partsOf, wordNode } from "./dom.js";
import { canContest } from "./work.js";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    // The key that opened the dialog may still be held down.
    if (event.repeat && dialog.dataset.fresh) return event.preventDefault();
    delete dialog.dataset.fresh;
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.target.matches("button")) {
      event.preventDefault();
      dialog.firstElementChild.requestSubmit();
    }
  });
}

function ask(dialog, word, values, onSave) {
  const form = dialog.firstElementChild;
  partsOf(dialog).word.replaceChildren(wordNode(word.word));
  for (const [name, value] of Object.entries(values)) {
    form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  const { comment, contests } = form.elements;
  form.oninput = () => {
    const needsReason = (contests ? contests.checked : word.contests) && !comment.value.trim();
    comment.setCustomValidity(needsReason ? comment.dataset.needsReason : "");
  };
  form.oninput();
  form.onsubmit = () => onSave(Object.fromEntries(new FormData(form)));
  dialog.dataset.fresh = "yes";
  dialog.showModal();
  return form;
}

export function askFlag(word, onSave) {
  const { proposed_spelling, proposed_pos, comment } = word;
  const values = { flag: word.flag || "cannot-judge", proposed_spelling, proposed_pos, comment };
  ask($("flag-dialog"), word, values, onSave).querySelector(":checked").focus();
}

export function askComment(word, contests, onSave) {
  partsOf($("comment-dialog")).contests.hidden = !(canContest(word) || word.contests);
  const save = (fields) => onSave({ comment: fields.comment, contests: "contests" in fields });
  ask($("comment-dialog"), word, { comment: word.comment, contests }, save).elements.comment.focus();
}

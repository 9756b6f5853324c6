import { listenForKeys } from "./keys.js";

// Nobody reads a word in less time than this, so an earlier key was meant for the word before.
const READING_MS = 350;

listenForKeys();
const form = document.getElementById("case");
if (form) start();

function start() {
  // Reloading, and the browser's Back button, then show this word and not the head of the queue.
  history.replaceState(null, "", form.action);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  requestAnimationFrame(() => setTimeout(() => form.toggleAttribute("data-ready", true), READING_MS));

  const draft = `tarazu:comment ${document.body.dataset.person} ${form.dataset.case}`;
  form.comment.value = sessionStorage.getItem(draft) ?? form.comment.value;
  form.comment.addEventListener("input", () => sessionStorage.setItem(draft, form.comment.value));

  form.addEventListener("submit", (event) => {
    if (!form.hasAttribute("data-ready")) return event.preventDefault();
    form.removeAttribute("data-ready"); // a second key would rule on this word twice
    sessionStorage.removeItem(draft);
  });

  form.addEventListener("keydown", (event) => {
    const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (leaves && event.target.matches("input, textarea, select") && !event.isComposing) {
      event.preventDefault();
      event.target.blur();
    }
  });

  form.addEventListener("click", ({ target }) => {
    const proposal = target.closest("[data-spelling]")?.dataset;
    if (!proposal) return;
    form.spelling.value = proposal.spelling || form.spelling.value;
    form.pos.value = proposal.pos || form.pos.value;
    form.spelling.closest("details").open = true;
  });
}

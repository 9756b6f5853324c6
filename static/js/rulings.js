import { listenForKeys } from "./keys.js";

listenForKeys();
const form = document.querySelector("form.columns");

form?.addEventListener("keydown", (event) => {
  const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
  if (leaves && event.target.matches("input, textarea, select") && !event.isComposing) {
    event.preventDefault();
    event.target.blur();
  }
});

form?.addEventListener("click", ({ target }) => {
  const proposal = target.closest("[data-spelling]")?.dataset;
  if (proposal?.spelling) form.spelling.value = proposal.spelling;
  if (proposal?.pos) form.pos.value = proposal.pos;
});

// A second key before the next word has loaded would rule on this one twice.
let sent = false;
form?.addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});

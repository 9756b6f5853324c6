// Signing out asks first while answers wait in this browser.
import { storedLetters } from "./outbox.js";

const form = document.getElementById("sign-out");

form.addEventListener("submit", (event) => {
  const waiting = storedLetters(form.dataset.owner).filter(([, letter]) => !letter.problem).length;
  if (waiting && !confirm(form.dataset.waiting.replace("#", waiting))) event.preventDefault();
});

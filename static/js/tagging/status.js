// Shows the outbox: "Saved" or how many wait, and every answer that the server did not apply.
import { $, copyOf, signed } from "./dom.js";
import { Outbox, isSameWord, newRequestId } from "./outbox.js";

const badge = $("outbox");
export const outbox = new Outbox(badge.dataset.owner);

export const flags = JSON.parse($("flags").textContent);

export const answerText = ({ score, flag }) => (flag ? flags[flag] : score === null ? "–" : signed(score));

/** Each word's refused letters, oldest first. */
function problemsByWord() {
  const groups = [];
  for (const [key, letter] of outbox.problems) {
    const group = groups.find(([[, first]]) => isSameWord(first, letter));
    if (group) group.push([key, letter]);
    else groups.push([[key, letter]]);
  }
  return groups;
}

function showProblem(letters) {
  const [[, first], [, letter]] = [letters[0], letters.at(-1)];
  const stands = letter.current ?? first.before;
  const dismiss = () => letters.forEach(([key]) => outbox.dismiss(key));
  const { node, parts } = copyOf($("problems").querySelector("template"));
  parts.batch.textContent = letter.label.batch;
  parts.word.textContent = letter.label.word;
  parts.answer.textContent = letter.label.answer;
  parts.comment.textContent = letter.answer.comment;
  parts.stands.textContent = answerText(stands);
  parts.standingComment.textContent = stands.comment;
  parts.problem.textContent = letter.problem;
  parts.dismiss.onclick = dismiss;
  parts.insist.hidden = !letter.current;
  parts.insist.onclick = () => {
    const comment = letter.answer.comment || stands.comment;
    const answer = { ...letter.answer, comment, request_id: newRequestId(), replaces: stands.request_id };
    const again = { url: letter.url, label: letter.label, before: stands, answer };
    outbox.add(again);
    outbox.dispatchEvent(new CustomEvent("elsewhere", { detail: again }));
    dismiss();
  };
  return node;
}

let problemsShown = "";

function show() {
  const { waiting, state } = outbox;
  const problems = problemsByWord();
  const stuck = waiting.length > 0 && state !== "online";
  const settled = problems.length ? "refused" : "saved";
  const text = !waiting.length ? settled : stuck && state === "offline" ? "offline" : "waiting";
  badge.textContent = badge.dataset[text].replace("#", waiting.length || problems.length);
  badge.className = `badge ${stuck ? "warning" : { saved: "done", refused: "error" }[text] ?? ""}`;
  badge.setAttribute("aria-live", stuck ? "polite" : "off"); // or it would speak at every word
  badge.hidden = "quiet" in badge.dataset && !waiting.length;
  $("signed-out").hidden = !(stuck && state === "signed-out");

  const now = JSON.stringify(problems);
  if (now === problemsShown) return;
  problemsShown = now;
  $("problems").hidden = !problems.length;
  $("problems").querySelector("ul").replaceChildren(...problems.map(showProblem));
}

$("dismiss-all").onclick = () => outbox.problems.forEach(([key]) => outbox.dismiss(key));
outbox.addEventListener("change", show);
show();
setTimeout(() => outbox.send()); // once the tagging screen has read what waits

// Shows the outbox: "Saved" or how many wait, and every answer that the server did not apply.
import { $, copyOf } from "./dom.js";
import { Outbox, newRequestId } from "./outbox.js";

const badge = $("outbox");
export const outbox = new Outbox(badge.dataset.owner);

function showProblem([key, letter]) {
  const { node, parts } = copyOf($("problems").querySelector("template"));
  parts.batch.textContent = letter.label.batch;
  parts.word.textContent = letter.label.word;
  parts.answer.textContent = letter.label.answer;
  parts.comment.textContent = letter.answer.comment;
  parts.problem.textContent = letter.problem;
  parts.dismiss.onclick = () => outbox.dismiss(key);
  parts.insist.hidden = !letter.current;
  parts.insist.onclick = () => {
    const answer = { ...letter.answer, request_id: newRequestId(), replaces: letter.current.request_id };
    const again = { url: letter.url, label: letter.label, before: letter.current, answer };
    outbox.add(again);
    outbox.dispatchEvent(new CustomEvent("elsewhere", { detail: again }));
    outbox.dismiss(key);
  };
  return node;
}

let problemsShown = "";

function show() {
  const { waiting, problems, state } = outbox;
  const stuck = waiting.length > 0 && state !== "online";
  const settled = problems.length ? "refused" : "saved";
  const text = !waiting.length ? settled : stuck && state === "offline" ? "offline" : "waiting";
  badge.textContent = badge.dataset[text].replace("#", waiting.length || problems.length);
  badge.className = `badge ${stuck ? "warning" : { saved: "done", refused: "error" }[text] ?? ""}`;
  badge.setAttribute("aria-live", stuck ? "polite" : "off"); // or it would speak at every word
  badge.hidden = "quiet" in badge.dataset && !waiting.length;
  $("signed-out").hidden = !(stuck && state === "signed-out");

  const keys = problems.map(([key]) => key).join();
  if (keys === problemsShown) return;
  problemsShown = keys;
  $("problems").hidden = !problems.length;
  $("problems").querySelector("ul").replaceChildren(...problems.map(showProblem));
}

$("dismiss-all").onclick = () => outbox.problems.forEach(([key]) => outbox.dismiss(key));
outbox.addEventListener("change", show);
show();
setTimeout(() => outbox.send()); // once the tagging screen has read what waits

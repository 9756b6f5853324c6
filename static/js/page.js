// The few behaviours that ordinary pages ask for with data attributes.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]")) history.back();
  const copy = target.closest("[data-copy]");
  if (copy) {
    const field = document.getElementById(copy.dataset.copy);
    field.select();
    // navigator.clipboard is missing on a lab's plain-HTTP address.
    if (document.execCommand("copy")) copy.textContent = copy.dataset.copied;
  }
});

// What is folded away on the screen belongs on paper.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details[data-printed]")) folded.open = true;
});

// The browser cannot point at a wrong value that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);

// A form is sent once. The server refuses a repeat too (lexicon_app/web/repeats.py).
const RESEND_AFTER = 8000; // a download leaves the page in place
const sentAt = new Map();
const sends = (element) => element?.closest("[hx-post]") || element?.form?.getAttribute("method") === "post";

// The second click of a double click may land on the next page.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !sends(event.target.closest("button:not([type=button])"))) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (Date.now() - sentAt.get(form) < RESEND_AFTER || (question && !confirm(question))) event.preventDefault();
  else sentAt.set(form, Date.now());
});
document.addEventListener("input", ({ target }) => sentAt.delete(target.form));
window.addEventListener("pageshow", () => sentAt.clear());

document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt, triggeringEvent } = event.detail;
  const isPress = ["click", "submit"].includes(triggeringEvent?.type);
  if (verb !== "get" && isPress && elt.classList.contains("htmx-request")) event.preventDefault();
});

// A sign-in in another tab changes the CSRF token. The server checks that the person is the same.
function sign(fields) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!fields.has("csrfmiddlewaretoken") || fields.has("_page")) return;
  fields.set("_page", fields.get("csrfmiddlewaretoken"));
  fields.set("_person", document.body.dataset.person ?? "");
  if (token) fields.set("csrfmiddlewaretoken", token);
}
document.addEventListener("formdata", ({ formData }) => sign(formData), true);
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") sign(detail.formData);
  else for (const name of ["_page", "_person"]) detail.formData.delete(name);
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const notice = document.getElementById("sign-in-again");
  const isNews = notice.hidden;
  notice.hidden = detail.xhr.status !== 401;
  if (isNews && !notice.hidden) notice.scrollIntoView({ block: "nearest" });
});
document.querySelector("[data-send-at-once]")?.requestSubmit();

// A table that scrolls sideways must be reachable from the keyboard.
for (const table of document.querySelectorAll(".table, .card:has(table)")) {
  if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
}
for (const back of document.querySelectorAll("[data-back]")) back.hidden = history.length < 2;

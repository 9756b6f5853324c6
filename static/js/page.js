// The few behaviours that ordinary pages ask for with data attributes.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const copy = target.closest("[data-copy]");
  if (copy) {
    const field = document.getElementById(copy.dataset.copy);
    field.select();
    // navigator.clipboard is missing on a lab's plain-HTTP address.
    if (document.execCommand("copy")) copy.textContent = copy.dataset.copied;
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A table that scrolls sideways must be reachable from the keyboard.
for (const table of document.querySelectorAll(".table, .card:has(table)")) {
  if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
}
document.querySelector(".tabs [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });

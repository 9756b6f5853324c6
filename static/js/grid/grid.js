// The keys and clicks of the Words grid. The grid is one tab stop, and the arrow keys move in it.
import { begin, cancel, commit, draw, save } from "./scores.js";
import { addressOf, drawTicks, tick, tickAll } from "./ticks.js";

const CONTROLS = "input, a, button";
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };
const filters = document.getElementById("filters");
const grid = () => document.querySelector(".grid");
const isScore = (element) => element.matches(".grid td.typed input");
let refocus; // a selector for the control that had the focus before the rows were replaced

function setUp() {
  for (const row of grid()?.tBodies[0].rows ?? []) draw(row);
  for (const control of grid()?.querySelectorAll(CONTROLS) ?? []) control.tabIndex = -1;
  grid()?.querySelector("td.typed input").setAttribute("tabindex", 0);
  drawTicks();
  // If that word has gone, no other gets the focus: the next key was not meant for it.
  if (refocus) (document.querySelector(refocus) ?? document.getElementById("found")).focus({ preventScroll: true });
  refocus = undefined;
}

function controlsIn(row) {
  return [...row.querySelectorAll(CONTROLS)].filter((control) => control.offsetParent);
}

function moveDown(control, steps) {
  const { rows } = grid();
  const cell = control.closest("td, th");
  const row = rows[Math.min(Math.max(cell.parentElement.rowIndex + steps, 0), rows.length - 1)];
  (row.cells[cell.cellIndex].querySelector(CONTROLS) ?? row.querySelector("td.typed input")).focus();
  return row;
}

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  if (key === "ArrowDown" && (target.name === "q" || (target === document.body && !scrollY))) {
    event.preventDefault();
    grid()?.querySelector("td.typed input")?.focus();
  }
  const row = target.closest(".grid tr");
  if (!row) return;
  const isWord = "entry" in row.dataset;
  if (key in STEPS) {
    commit(target);
    const reached = moveDown(target, STEPS[key]);
    if (shiftKey && isWord && reached.dataset.entry) for (const each of [row, reached]) tick(each, true, each === reached);
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    const controls = controlsIn(row);
    commit(target);
    controls[controls.indexOf(target) + (key === "ArrowLeft" ? -1 : 1)]?.focus();
  } else if (key === "Enter" && isScore(target)) {
    commit(target);
    // A score typed after the last row has nowhere to go, and must not replace that row's.
    if (!shiftKey && !row.nextElementSibling) (document.querySelector(".pager a:last-child") ?? document.getElementById("found")).focus();
    else moveDown(target, shiftKey ? -1 : 1);
  } else if (key === "Escape" && isScore(target)) {
    cancel(target);
  } else if (key === " " && isWord) {
    tick(row, !row.querySelector(".tick input").checked, shiftKey);
  } else {
    return;
  }
  event.preventDefault();
});
// Firefox presses a checkbox when Space comes up, although its keydown was dealt with.
document.addEventListener("keyup", (event) => event.key === " " && event.target.closest(".grid tbody") && event.preventDefault());

document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".grid")) return;
  grid().querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  target.tabIndex = 0;
  if (isScore(target)) target.select();
});
// A click selects the whole score, even in the cell that has the focus, so that typing replaces it.
document.addEventListener("mousedown", (event) => {
  if (!isScore(event.target)) return;
  event.preventDefault();
  event.target.focus();
  event.target.select();
});
document.addEventListener("focusout", ({ target }) => document.hasFocus() && commit(target));
document.addEventListener("input", ({ target }) => isScore(target) && begin(target));

document.addEventListener("click", async ({ target, shiftKey }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.id === "tick-all") tickAll(target.checked);
  else if (target.id === "untick") tickAll(false);
  else if (target.matches(".tick input")) tick(target.closest("tr"), target.checked, shiftKey);
  else if (target.matches("[data-order]")) {
    filters.elements.order.value = target.dataset.order;
    filters.requestSubmit();
  } else if (target.matches("[data-go]")) {
    const address = addressOf(target);
    if (await save()) location.assign(address);
  }
});

// Rows that arrive while a score is being typed would take its cell away. They wait for it.
let late;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "found" || !detail.shouldSwap) return;
  const active = document.activeElement;
  if (active.closest("tr")?.dataset.seenAtStart) {
    [detail.shouldSwap, late] = [false, detail.requestConfig.elt];
  } else if (active.closest("#found")) {
    const { column } = active.dataset;
    const row = active.closest(".pager") ? "tbody tr" : `[data-entry="${active.closest("tr")?.dataset.entry}"]`;
    refocus = column ? `[data-column="${column}"]` : `.grid ${row} .typed input`;
  }
});
document.addEventListener("focusout", () => {
  if (late === filters) filters.requestSubmit();
  late = undefined;
});
document.addEventListener("htmx:afterSwap", ({ detail }) => (detail.target.id === "found" ? setUp() : drawTicks()));
setUp();

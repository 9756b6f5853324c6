// Where a click brings up the next word, the second half of a double click would answer it unseen.
// Every page remembers its last click, since the first half may have been on the page before.
const DOUBLE_CLICK_MS = 500;
const SAME_PLACE_PX = 24;
const KEY = "tarazu:click";
let lastButton;

// Keys and scripts click with a detail of 0. A label passes its click on to its field.
const isByPointer = ({ detail, target }) => detail > 0 && !target.closest("input, textarea, select");

function isSecondHalf({ detail, target, clientX, clientY }) {
  const last = JSON.parse(sessionStorage.getItem(KEY));
  if (!last || !document.querySelector(".scale")) return false;
  const isNear = Math.hypot(clientX - last.x, clientY - last.y) < SAME_PLACE_PX || lastButton?.contains(target);
  // Some touch screens count no clicks, so the time decides too.
  return isNear && (detail === 2 || Math.abs(Date.now() - last.at) < DOUBLE_CLICK_MS);
}

function guard(event) {
  if (!isByPointer(event)) return;
  const { type, target, clientX: x, clientY: y } = event;
  if (isSecondHalf(event)) {
    // A double click may still select a word, but not take the focus from a dialog that just opened.
    if (type === "mousedown" && !(lastButton && target.closest("dialog"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (type === "click") {
    lastButton = target.closest("button");
    sessionStorage.setItem(KEY, JSON.stringify({ x, y, at: Date.now() }));
  }
}

addEventListener("mousedown", guard, true);
addEventListener("click", guard, true);
addEventListener("keydown", () => sessionStorage.removeItem(KEY), true);

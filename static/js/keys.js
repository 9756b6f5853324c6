// A key presses the control whose data-key names its place on the keyboard, whatever the layout.
export const DIGITS = ["0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩"];

/** The digit that was typed, or else the one printed on that top-row key; -1 for any other key. */
function digitOf({ key, code, shiftKey }) {
  const typed = key.length === 1 && DIGITS.find((digits) => digits.includes(key));
  if (typed) return typed.indexOf(key);
  return !shiftKey && /^Digit\d$/.test(code) ? Number(code.at(-1)) : -1;
}

function isMinus({ key, code, shiftKey }) {
  return ["-", "−"].includes(key) || (!shiftKey && ["Minus", "NumpadSubtract"].includes(code));
}

export function listenForKeys({ onMinus = () => {} } = {}) {
  let minus = false;
  let chosen; // a control with data-focus: its key chooses it, and only Enter straight after presses it
  const setMinus = (value) => minus !== value && onMinus((minus = value));

  // A click must not leave the focus on a button, where Space or Enter would press it again.
  document.addEventListener("mousedown", (event) => {
    setMinus(false);
    chosen = undefined;
    if (event.target.closest("main :is(button, [data-key]):not(textarea, dialog *)")) {
      event.preventDefault();
      document.activeElement.blur();
    }
  });

  document.addEventListener("keydown", (event) => {
    const { code } = event;
    // For a moment after a dialog closes, the focus is still inside it.
    let target = event.target.closest("dialog") ? document.body : event.target;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
    if (event.key === "Shift") return;
    if (chosen && event.key === "Enter") {
      event.preventDefault();
      if (chosen.closest("[hidden]")) chosen = undefined;
      else if (!event.repeat) chosen.click();
      return;
    }
    if (chosen && event.key !== "Tab") {
      chosen.blur();
      target = document.body;
    }
    chosen = undefined;
    if (["Enter", " "].includes(event.key) && target.closest("a, button, summary")) {
      if (event.repeat) event.preventDefault();
      return;
    }
    if (code.startsWith("Arrow") && target.matches("[tabindex='0']")) return; // it scrolls
    if (isMinus(event)) return setMinus(true);

    const digit = digitOf(event);
    const control = document.querySelector(
      digit >= 0 ? `.scale [value="${minus ? 0 - digit : digit}"]` : `[data-key~="${CSS.escape(code)}"]`,
    );
    setMinus(false);
    if (!control) return;
    event.preventDefault();
    if ("focus" in control.dataset) chosen = control;
    else if (event.repeat && !("repeats" in control.dataset)) return;
    document.activeElement.blur(); // or a later Enter would press what had the focus
    if (control.closest("[hidden]")) control.dispatchEvent(new Event("unavailable", { bubbles: true }));
    else if (chosen || control.matches("textarea")) control.focus();
    else control.click();
  });
}

// Runs in every page. Times from a key press until a frame with another word has been drawn.
// The moment of the press is kept in sessionStorage, since some tools load a new page for each word.
(selector, keys) => {
  const say = console.log; // before a page can silence it
  const clock = (time = performance.now()) => performance.timeOrigin + time;
  const shown = () => {
    const word = document.querySelector(selector);
    return word?.checkVisibility() ? word.textContent.trim() : "";
  };
  const watch = () => {
    const press = JSON.parse(sessionStorage.getItem("press"));
    if (!press) return;
    if (["", press.word].includes(shown())) return requestAnimationFrame(watch);
    const afterTheFrame = new MessageChannel();
    afterTheFrame.port1.onmessage = () => say("next word", clock() - press.at);
    afterTheFrame.port2.postMessage(null);
    sessionStorage.removeItem("press");
  };
  addEventListener("keydown", (event) => {
    if (event.key !== keys.at(-1)) return;
    sessionStorage.setItem("press", JSON.stringify({ word: shown(), at: clock(event.timeStamp) }));
    requestAnimationFrame(watch);
  }, true);
  requestAnimationFrame(watch);
}

// Refuses a file past the limit before it is sent. The server checks again.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostBytes) return;
  const tooLarge = [...target.files].some((file) => file.size > Number(target.dataset.mostBytes));
  target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// Typing a note ticks its word, since only ticked words are saved.
document.addEventListener("input", ({ target }) => {
  if (target.name.endsWith("-note")) target.closest("tr").querySelector("[type=checkbox]").checked = true;
});

// The ticked rows. They last from one search or page to the next. "All" lasts only for its filter.
const actions = document.getElementById("actions");
const summary = document.getElementById("ticked");
const ticked = new Set();
let allOf; // the filter whose words are all ticked
let last; // the entry that a range starts from

const rows = () => [...document.querySelectorAll(".grid tbody tr")];

/** The filters and order of the rows that are shown. */
function shownQuery() {
  const query = new URLSearchParams(document.getElementById("found").dataset.query);
  return new URLSearchParams([...query].filter(([name, value]) => value && name !== "page"));
}

function filter() {
  const query = shownQuery();
  query.delete("order");
  return query.toString();
}

export function drawTicks() {
  if (allOf !== filter()) allOf = undefined;
  const isAll = allOf !== undefined;
  for (const row of rows()) row.querySelector(".tick input").checked = isAll || ticked.has(row.dataset.entry);
  const box = document.getElementById("tick-all");
  if (box) [box.checked, box.indeterminate] = [isAll, ticked.size > 0];
  const { all, some } = summary.dataset;
  summary.textContent = isAll ? all.replace("#", document.getElementById("total").textContent) : some.replace("#", ticked.size);
  actions.hidden = !isAll && !ticked.size;
  const isRetired = shownQuery().get("state") === "retired";
  for (const button of actions.querySelectorAll("[data-go]")) button.hidden = isRetired !== (button.id === "restore");
  document.getElementById("merge").hidden ||= (isAll ? rows().length : ticked.size) < 2 || (isAll && Boolean(document.querySelector(".pager")));
}

export function tickAll(isTicked) {
  ticked.clear();
  allOf = isTicked ? filter() : undefined;
  drawTicks();
}

export function tick(row, isTicked, isRange) {
  const entries = rows().map((each) => each.dataset.entry);
  if (allOf !== undefined) for (const entry of entries) ticked.add(entry);
  allOf = undefined;
  const to = entries.indexOf(row.dataset.entry);
  const from = isRange && entries.includes(last) ? entries.indexOf(last) : to;
  for (const entry of entries.slice(Math.min(from, to), Math.max(from, to) + 1)) ticked[isTicked ? "add" : "delete"](entry);
  last = row.dataset.entry;
  drawTicks();
}

/** The address of an action, for the ticked words or else for the whole filter. */
export function addressOf({ id, dataset }) {
  const address = new URL(dataset.go, location.href);
  const query = shownQuery();
  const entries = id === "merge" && !ticked.size ? rows().map((row) => row.dataset.entry) : [...ticked];
  for (const [name, value] of query) {
    if (!entries.length || name === "order" || (name === "state" && value === "retired")) address.searchParams.set(name, value);
  }
  for (const entry of entries) address.searchParams.append("entry", entry);
  address.searchParams.set("back", location.search);
  return address;
}

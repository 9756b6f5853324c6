// Scores that are typed into the grid. They wait in the tab's storage until the server has them.
import { DIGITS } from "../keys.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 20000;
const { url, token } = document.getElementById("foot").dataset;
const status = document.getElementById("saving");
const problems = document.getElementById("problems");
const KEY = `tarazu:grid:${document.body.dataset.person}:${url}`;

let waiting = JSON.parse(sessionStorage.getItem(KEY)) ?? []; // { entry, score, seen, word }, oldest first
let sending;
const replies = new Map(); // the server's last word on each entry
const drafts = new WeakSet(); // the cells that have been typed into and not left yet

const rowOf = (entry) => document.querySelector(`.grid tr[data-entry="${entry}"]`);
const rulingIn = (seen) => parseInt(seen, 10);
const written = (score) => ({ none: "N", 1: "+1", 2: "+2" })[score] ?? score.replace("-", "−");

/** "-2" to "2" or "none", whatever the keyboard; undefined for any other text. */
function scoreIn(text) {
  let plain = text.replace(/\s/g, "").replace(/[−–]/, "-");
  for (const digits of DIGITS) plain = plain.replace(RegExp(`[${digits}]`, "g"), (digit) => digits.indexOf(digit));
  if (/^[nNن]$/.test(plain)) return "none";
  return /^[-+]?[012]$/.test(plain) ? String(Number(plain)) : undefined;
}

/** Show the newest that is known of a row: the page may have been made before a score was saved. */
export function draw(row) {
  const { entry } = row.dataset;
  const cell = row.querySelector(".typed input");
  const reply = replies.get(entry);
  if (reply) {
    if (rulingIn(row.dataset.seen) < rulingIn(reply.seen) || reply.isNew) {
      [row.dataset.seen, cell.defaultValue, cell.dataset.stored] = [reply.seen, reply.value, reply.score];
      row.querySelector(".status").textContent = reply.status;
    }
    reply.isNew = false;
  }
  const typed = waiting.findLast((each) => each.entry === entry);
  cell.dataset.stored ??= cell.dataset.score;
  row.classList.toggle("unsaved", Boolean(typed));
  if (drafts.has(cell)) return;
  cell.value = typed ? written(typed.score) : cell.defaultValue;
  cell.dataset.score = typed ? typed.score : cell.dataset.stored;
  if (cell === document.activeElement) cell.select();
}

export function begin(cell) {
  drafts.add(cell);
  const { dataset } = cell.closest("tr");
  dataset.seenAtStart ??= dataset.seen;
}

export function cancel(cell) {
  const row = cell.closest("tr");
  drafts.delete(cell);
  delete row.dataset.seenAtStart;
  draw(row);
}

export function commit(cell) {
  if (!drafts.has(cell)) return;
  const row = cell.closest("tr");
  const [typed, score] = [cell.value.trim(), scoreIn(cell.value)];
  const { entry, seenAtStart: seen } = row.dataset;
  const word = row.querySelector(".word").textContent;
  problems.querySelector(`[data-entry="${entry}"]`)?.remove();
  if (score) keep([...waiting, { entry, score, seen, word }]);
  else if (typed) tell("invalid", { entry, word, typed });
  cancel(cell);
  save();
}

function keep(list) {
  waiting = list;
  sessionStorage.setItem(KEY, JSON.stringify(list));
}

function tell(kind, about) {
  const line = document.createElement("p");
  line.className = "notice warning";
  line.dataset.entry = about.entry;
  line.textContent = problems.dataset[kind].replace(/{(\w+)}/g, (_, name) => `\u2068${about[name]}\u2069`);
  problems.append(line);
}

/** Resolves once nothing waits: to true, or to false if something was not saved. */
export function save() {
  if (!waiting.length && !sending) return Promise.resolve(true);
  return (sending ??= sendAll().finally(() => (sending = undefined)));
}

async function sendAll() {
  let isAllSaved = true;
  while (waiting.length) {
    status.textContent = status.dataset.saving;
    // Only the oldest score of each entry goes, since the next one builds on its reply.
    const some = waiting.filter((each, at) => waiting.findIndex(({ entry }) => entry === each.entry) === at);
    const cells = await send(some);
    if (cells) {
      for (const each of some) isAllSaved = settle(each, cells[each.entry]) && isAllSaved;
    } else {
      status.textContent = status.dataset.offline;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  status.textContent = isAllSaved ? status.dataset.saved : "";
  return isAllSaved;
}

/** The rows as they stand now, or undefined if the scores must be sent again. */
async function send(some) {
  const scores = some.map(({ entry, score, seen }) => `${entry}:${score}:${seen}`).join(" ");
  try {
    const reply = await fetch(url, {
      method: "POST",
      // With HX-Request, an ended sign-in is a 401 and not a page.
      headers: { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? token, "HX-Request": "true" },
      body: new URLSearchParams({ scores, _person: document.body.dataset.person }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    document.getElementById("sign-in-again").hidden = reply.status !== 401;
    if (reply.ok) return await reply.json();
    return [400, 404, 409].includes(reply.status) ? {} : undefined;
  } catch {
    return undefined;
  }
}

function settle(sent, cell) {
  const { entry, word } = sent;
  const own = waiting.filter((each) => each.entry === entry);
  const row = rowOf(entry);
  if (cell?.saved) {
    for (const each of own) each.seen = cell.seen;
    if (row?.dataset.seenAtStart) row.dataset.seenAtStart = cell.seen;
    keep(waiting.filter((each) => each !== sent));
  } else {
    keep(waiting.filter((each) => each.entry !== entry));
    tell(cell ? "changed" : "refused", { entry, word, typed: written(own.at(-1).score), now: cell?.value || cell?.status });
  }
  if (cell) replies.set(entry, { ...cell, isNew: true });
  if (row) draw(row);
  return Boolean(cell?.saved);
}

addEventListener("beforeunload", (event) => {
  commit(document.activeElement);
  if (waiting.length) event.preventDefault();
});
problems.addEventListener("click", ({ target }) => target.closest("p")?.remove());
save();

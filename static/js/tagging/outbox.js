// Answers wait here, in the browser's storage, until the server has confirmed them.
//
// Each answer has a storage key of its own, so two tabs never overwrite each other. Both may send
// the same answers: the server stores a request_id once, and every request starts from the oldest.
const MOST_AT_ONCE = 100;
const RETRY_MS = 2000;
const PATIENCE_MS = 20000;

const prefixOf = (owner) => `tarazu:${owner}:answer:`;

/** This person's letters in the browser's storage, as [key, letter]. */
export function storedLetters(owner) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(owner)));
  return keys.map((key) => [key, JSON.parse(localStorage.getItem(key))]).filter(([, letter]) => letter);
}

export const isSameWord = (a, b) => a.url === b.url && a.answer.entry === b.answer.entry;
export const isSameAnswer = (a, b) => a.score === b.score && a.flag === b.flag;

export class Outbox extends EventTarget {
  #letters = new Map(); // storage key → {url, answer, before, label} and, once refused, {problem, current}
  #lastStamp = 0;
  #sending = false;
  #retry;
  #leftAt = -Infinity;
  state = "online"; // or "offline", "signed-out"

  constructor(owner) {
    super();
    this.owner = owner;
    this.prefix = prefixOf(owner);
    for (const [key, letter] of storedLetters(owner)) this.#keep(key, letter);
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix)) return;
      const letter = JSON.parse(newValue);
      if (letter) {
        this.#keep(key, letter);
        this.dispatchEvent(new CustomEvent("elsewhere", { detail: letter }));
      } else this.#letters.delete(key);
      this.#changed();
      this.#sendLater();
    });
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => {
      this.#leftAt = performance.now();
      if (this.waiting.some(([key]) => !localStorage.getItem(key))) event.preventDefault();
    });
  }

  get waiting() {
    return this.#inOrder().filter(([, letter]) => !letter.problem);
  }

  get problems() {
    return this.#inOrder().filter(([, letter]) => letter.problem);
  }

  add(letter) {
    // The stamp never goes back, even if the computer's clock does.
    this.#lastStamp = Math.max(Date.now(), this.#lastStamp + 1);
    this.#write(`${this.prefix}${this.#lastStamp}:${letter.answer.request_id}`, letter);
    this.#changed();
    if (this.state === "online") setTimeout(() => this.send());
  }

  dismiss(key) {
    this.#remove(key);
    this.#changed();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let waiting; (waiting = this.waiting).length; this.#changed()) {
        const next = waiting.slice(0, MOST_AT_ONCE);
        const other = next.findIndex(([, letter]) => letter.url !== next[0][1].url);
        await this.#deliver(other < 0 ? next : next.slice(0, other));
        this.state = "online";
      }
      this.state = "online";
    } catch (error) {
      this.state = error.message === "signed-out" ? "signed-out" : "offline";
      this.#sendLater();
    }
    this.#sending = false;
    this.#changed();
  }

  #sendLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), RETRY_MS);
  }

  async #deliver(letters) {
    const response = await fetch(letters[0][1].url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        // From the cookie, not the page: signing in again in another tab changes it.
        "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
        "Tarazu-Outbox": this.owner,
      },
      body: JSON.stringify(letters.map(([, letter]) => letter.answer)),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const reply = await response.json(); // a proxy's or a hotel's page throws, and we try again
    // The next page may have been made before these answers were saved, so it must find them here.
    if (performance.now() - this.#leftAt < RETRY_MS) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (response.status === 401 || reply.detail?.startsWith("CSRF")) throw new Error("signed-out");
    if (response.ok) {
      letters.forEach(([key, letter], place) => {
        const receipt = reply.results[place];
        if (receipt.status === "stale") this.#refused(key, letter, receipt.detail, receipt.current);
        else this.#saved(key, letter, receipt);
        this.dispatchEvent(new CustomEvent("receipt", { detail: { letter, receipt } }));
      });
    } else if (![400, 403, 404, 409].includes(response.status)) {
      throw new Error("offline");
    } else if (letters.length > 1) {
      for (const one of letters) await this.#deliver([one]); // to find the one that is refused
    } else {
      this.#refused(...letters[0], reply.detail ?? JSON.stringify(reply));
    }
  }

  /** A word's refused answers now stand against this one, unless it says all that they said. */
  #saved(key, letter, { status }) {
    this.#remove(key);
    const current = letter.answer;
    for (const [otherKey, other] of status === "saved" ? this.problems : []) {
      if (!isSameWord(other, letter)) continue;
      if (isSameAnswer(other.answer, current) && current.comment.includes(other.answer.comment)) this.#remove(otherKey);
      else if (other.current) this.#write(otherKey, { ...other, current });
    }
  }

  /** `current` is the answer that the server holds instead, where this one may yet replace it. */
  #refused(key, letter, problem, current) {
    this.#write(key, { ...letter, problem, current });
    this.dispatchEvent(new CustomEvent("refused", { detail: { ...letter, current } }));
  }

  #inOrder() {
    return [...this.#letters].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  #keep(key, letter) {
    this.#letters.set(key, letter);
    this.#lastStamp = Math.max(this.#lastStamp, parseInt(key.slice(this.prefix.length)));
  }

  #write(key, letter) {
    this.#letters.set(key, letter);
    try {
      localStorage.setItem(key, JSON.stringify(letter));
    } catch {
      // The storage is full. The answer still goes from memory, and leaving the page asks first.
    }
  }

  #remove(key) {
    this.#letters.delete(key);
    localStorage.removeItem(key);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** crypto.randomUUID is missing on a lab's plain-HTTP address. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

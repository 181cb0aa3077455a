// Entries that the server has not acknowledged, sent one at a time and in order.
// An item leaves only when a reply echoes its key. docs/reliability.md gives the stored format.

import { read, write } from "./storage.js";
import { toast } from "./toast.js";

const VERSION = 1;
const PATIENCE = 10_000;
const SLOW = 700;
const LONGEST_PAUSE = 4000;
const LOCKED_OUT = "This phone’s link has been replaced. Open the new one, and what is unsent will go.";

const name = `outbox:${document.body.dataset.club}`;

class Outbox extends EventTarget {
  trouble = ""; // why the server cannot take anything, when it has said
  broken = false; // the first item may be what the server trips over
  slow = false;
  #sending = false;
  #failures = 0;
  #timer;

  get items() {
    return read(name)?.items ?? [];
  }

  /** The item that was refused. Nothing behind it is sent until it is fixed or discarded. */
  get refused() {
    return this.items.find((item) => item.problem);
  }

  add(item) {
    this.#change((items) => {
      const fresh = { ...item, key: newKey() };
      // A turn that was missing goes ahead of the later lap's entry that was refused for want of it.
      if (!(items[0]?.problem && item.fields.lap < items[0].fields.lap)) return [...items, fresh];
      return [fresh, { ...items[0], problem: null }, ...items.slice(1)];
    });
  }

  /** Change an item that was refused or never sent. */
  amend(key, fields) {
    const amended = (item) => ({ ...item, problem: null, fields: { ...item.fields, ...fields } });
    this.#change((items) => items.map((item) => (item.key === key ? amended(item) : item)));
  }

  discard(key) {
    this.#change((items) => items.filter((item) => item.key !== key && item.after !== key));
  }

  async send() {
    const [item] = this.items;
    if (!item) Object.assign(this, { trouble: "", broken: false, slow: false });
    if (this.#sending || !item || item.problem) return this.#tell();
    this.#sending = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#slowed(), SLOW);
    this.#update(item.key, { sent: true });
    const answered = await this.#post(item).catch(() => false);
    this.#sending = false;
    clearTimeout(this.#timer);
    this.#failures = answered ? 0 : this.#failures + 1;
    if (answered) return this.send();
    this.#slowed();
    this.#timer = setTimeout(() => this.send(), Math.min(125 * 2 ** this.#failures, LONGEST_PAUSE));
  }

  async #post(item) {
    const given = Object.entries({ ...item.fields, key: item.key }).filter(([, v]) => v !== null);
    const reply = await fetch(item.game + item.path, {
      method: "POST",
      body: new URLSearchParams(given),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal: AbortSignal.timeout(PATIENCE),
    });
    const text = await reply.text();
    this.trouble = reply.status === 404 ? LOCKED_OUT : (reply.headers.get("Pubgames-Error") ?? "");
    this.broken = reply.status === 500 && Boolean(this.trouble);
    if (reply.headers.get("Pubgames-Refused") === item.key) {
      this.#update(item.key, { problem: JSON.parse(text) });
      return true;
    }
    if (reply.headers.get("Pubgames-Key") !== item.key) return false;
    this.dispatchEvent(new CustomEvent("saved", { detail: { game: item.game, board: text } }));
    // An undo that waited behind this item can now name it as the server does.
    const target = Number(reply.headers.get("Pubgames-Line"));
    const named = (other) => (other.after === item.key ? { ...other, fields: { target } } : other);
    this.#store(this.items.filter((other) => other.key !== item.key).map(named));
    return true;
  }

  #slowed() {
    this.slow = true;
    this.#tell();
  }

  #update(key, changes) {
    this.#store(this.items.map((item) => (item.key === key ? { ...item, ...changes } : item)));
  }

  #change(edit) {
    const kept = this.#store(edit(this.items));
    if (!kept && this.slow) toast("This browser cannot store unsent turns. Keep the page open.");
    this.send();
  }

  #store(items) {
    const kept = write(name, items.length ? { version: VERSION, items } : null);
    this.#tell();
    return kept;
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Read for each try: a refused token comes back with a fresh cookie.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

export const outbox = new Outbox();
addEventListener("online", () => outbox.send());
addEventListener("storage", () => outbox.dispatchEvent(new Event("change")));
addEventListener("pageshow", () => outbox.send());
document.addEventListener("visibilitychange", () => outbox.send());
outbox.send();

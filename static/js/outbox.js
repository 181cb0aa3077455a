// Entries that the server has not acknowledged, sent one at a time and in order.
// An item leaves only when a reply echoes its key. docs/reliability.md gives the stored format.

import { heard, within } from "./signal.js";
import { read, write } from "./storage.js";
import { toast } from "./toast.js";

const VERSION = 1;
const PATIENCE = 10_000;
const SLOW = 700;
const LONGEST_PAUSE = 4000;

const name = `outbox:${document.body.dataset.club}`;

class Outbox extends EventTarget {
  trouble = ""; // why the server cannot take anything, when it has said
  broken = false; // the first item may be what the server trips over
  slow = false;
  #sending = false;
  #stopped = false;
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
    const { items } = this;
    // A turn that was missing goes ahead of the later lap's entries that are waiting for it.
    const later = items.findIndex(({ game, kind, fields }) => game === item.game && kind !== "throw" && fields.lap > item.fields.lap);
    const missing = later >= 0 && (items[later].problem || !items.slice(later).some(({ kind }) => kind === "undo"));
    this.insert(item, missing ? later : items.length);
  }

  /** Any item behind it that was refused is then tried again. */
  insert(item, place) {
    const fresh = { ...item, key: newKey(), at: Date.now() };
    this.#change((items) => [...items.slice(0, place), fresh, ...items.slice(place).map((other) => ({ ...other, problem: null }))]);
  }

  /** Change an item that was refused or never sent. */
  amend(key, fields) {
    this.amendEach((item) => item.key === key && fields);
  }

  /** `fieldsFor(item)` gives its new fields, or nothing to leave it. They all change before any is sent. */
  amendEach(fieldsFor) {
    const amended = (item, fields) => (fields ? { ...item, problem: null, fields: { ...item.fields, ...fields } } : item);
    this.#change((items) => items.map((item) => amended(item, fieldsFor(item))));
  }

  discard(...keys) {
    this.#change((items) => items.filter((item) => !keys.includes(item.key) && !keys.includes(item.after)));
  }

  /** Send a game's entries on to the one that followed it, from the lap that it is in. */
  move(game, onward) {
    this.#change((items) => moved(items, game, onward));
  }

  /** Leave what is unsent to the next page, which needs the replies for its board. */
  stop() {
    this.#stopped = true;
  }

  async send() {
    const [item] = this.items;
    if (!item) Object.assign(this, { trouble: "", broken: false, slow: false });
    if (this.#sending || this.#stopped || !item || item.problem) return this.#tell();
    this.#sending = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#slowed(), SLOW);
    this.#update(item.key, { sent: true });
    const answered = await this.#post(item).catch(() => false);
    this.#sending = false;
    clearTimeout(this.#timer);
    heard(answered);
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
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken(), "Pubgames-Age": secondsSince(item.at) },
      signal: within(PATIENCE),
    });
    const text = await reply.text();
    this.trouble = decodeURIComponent(reply.headers.get("Pubgames-Error") ?? "");
    this.broken = reply.status === 500 && Boolean(this.trouble);
    if (reply.headers.get("Pubgames-Refused") === item.key) {
      // What was refused needs no undoing, and no question if it has been undone.
      if (this.items.some((other) => other.after === item.key)) this.discard(item.key);
      else this.#update(item.key, { problem: JSON.parse(text) });
      return true;
    }
    if (reply.headers.get("Pubgames-Key") !== item.key) return false;
    const line = Number(reply.headers.get("Pubgames-Line"));
    const onward = JSON.parse(reply.headers.get("Pubgames-Onward"));
    const tell = (type, detail) => this.dispatchEvent(new CustomEvent(type, { detail: { game: item.game, ...detail } }));
    if (!onward) tell("saved", { board: text, own: JSON.parse(reply.headers.get("Pubgames-Added")) ?? [] });
    // An undo that waited behind this item can now name its line. With none, the entry was another
    // phone's, which is not this one's to take back.
    const undoes = (other) => other.after === item.key;
    const rest = this.items.filter((other) => other.key !== item.key && (line || !undoes(other)));
    const named = rest.map((other) => (undoes(other) ? { ...other, fields: { target: line } } : other));
    this.#store(onward ? moved(named, item.game, onward) : named);
    if (onward) tell("carried", { onward });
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
    if (!kept && this.slow) toast(gettext("This browser cannot store unsent turns. Keep the page open."));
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

function moved(items, game, { url, lap, shift, seats }) {
  const goes = (item) => item.game === game && (item.kind !== "undo" || item.after);
  const first = items.find((item) => goes(item) && item.fields.lap)?.fields.lap;
  const seat = (id) => seats[id] ?? id;
  const there = (fields) => ({
    ...fields,
    lap: fields.lap + (shift ?? lap - first),
    player: seat(fields.player ?? null),
    seats: fields.seats?.split(" ").map(seat).join(" ") ?? null,
    named: fields.named?.replace(/\d+/g, seat) ?? null,
    starter: fields.lap === first ? null : seat(fields.starter ?? null),
    replaces: null,
    echoes: null,
    known: null,
  });
  const move = (item) => ({ ...item, game: url, problem: null, fields: item.after ? item.fields : there(item.fields) });
  return items.map((item) => (goes(item) ? move(item) : item));
}

// Not the time itself, which a phone may have wrong. An item with none is from its game's own night.
const secondsSince = (time) => (time ? Math.max(0, Math.round((Date.now() - time) / 1000)) : 999_999_999);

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

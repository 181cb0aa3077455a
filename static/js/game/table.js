// What this phone knows of the table: the server's last word, the unsent entries, and the slot
// that the keypad is filling.

import { outbox } from "../outbox.js";
import { read, write } from "../storage.js";
import { byId } from "./dom.js";
import { foresee, isPlace, slotFields } from "./foresee.js";

export class Table {
  url = byId("game").dataset.url;
  #starterMoves = byId("dock").dataset.kind === "1-4-24";
  #startersName = `starters:${this.url}`;

  get items() {
    return outbox.items.filter((item) => item.game === this.url);
  }

  /** `chosen` is the slot that was picked or begun, which holds even if another phone fills it. */
  update(chosen) {
    const { items } = this;
    this.position = JSON.parse(byId("position").textContent);
    if (!items.length) write(this.#startersName, null);
    const starters = read(this.#startersName) ?? {};
    this.ahead = foresee(this.position, items, (lap) => (this.#starterMoves ? starters[lap] : this.position.seated[0]));
    const { lap, laps } = this.ahead;
    const its = laps.find((other) => other.number === chosen?.lap);
    const player = its && isPlace(chosen.player) ? its.players[chosen.player.slice(1)] : chosen?.player;
    const holds = its && (isPlace(player) || this.position.seated.includes(player));
    this.slot = holds ? { lap: its.number, player } : lap && { lap: lap.number, player: lap.waiting[0] };
    this.taken = Boolean(holds && !isPlace(its.players[0]) && !its.waiting.includes(player));
  }

  /** The first lap whose starter only the scorer can tell us. */
  get unknownLap() {
    return this.ahead.laps.find((lap) => isPlace(lap.players[0]))?.number;
  }

  setStarter(lap, player) {
    write(this.#startersName, { ...read(this.#startersName), [lap]: player });
    this.update();
    for (const entry of this.ahead.unsent) {
      if (entry.lap === lap && !entry.sent) outbox.amend(entry.key, slotFields(lap, entry.player));
    }
  }

  nameOf(player) {
    if (!isPlace(player)) return this.position.names[player] ?? "someone";
    return player === "@0" ? "The starter" : `Player ${Number(player.slice(1)) + 1}`;
  }

  label(entry) {
    if (entry.label) return entry.label;
    const player = this.ahead.unsent.find(({ key }) => key === entry.key)?.player ?? entry.fields.player;
    return `${this.nameOf(player)}’s ${entry.words ?? entry.dice?.join(" ")}`;
  }

  enter({ entry, ...shown }) {
    const [kind, path] = this.position.rollOff ? ["throw", "roll-off/enter/"] : ["turn", "enter/"];
    const fields = { ...slotFields(this.slot.lap, this.slot.player), entry: JSON.stringify(entry) };
    outbox.add({ game: this.url, path, kind, fields, ...shown });
  }

  undo() {
    const newest = this.ahead.undo.at(-1);
    if (newest.key && (!newest.sent || newest.problem)) return outbox.discard(newest.key);
    const names = newest.key ? { after: newest.key, fields: {} } : { fields: { target: newest.line } };
    outbox.add({ game: this.url, path: "undo/", kind: "undo", ...names });
  }
}

// "Who starts?" With no signal only the scorer knows who won a round, and so who plays the next.

import { outbox } from "../outbox.js";
import { read, write } from "../storage.js";
import { fill } from "../words.js";
import { ask, dice, element } from "./dom.js";
import { clockwiseFrom, isPlace, placeOf } from "./foresee.js";
import { wordsOf } from "./unsent-words.js";

export class Starters {
  #changing = null; // the lap whose answer is being given again
  #some = null; // those tapped so far, when only some play the lap
  #safe = []; // those said to have gone out, in a game that players go out of
  #goingOut = false; // whether the next name is one more of them

  constructor(table) {
    this.table = table;
    this.name = `starters:${table.url}`;
  }

  playersOf(lap, seated, unsent) {
    if (this.table.position.scoresDecide === "nothing") return seated;
    const answer = this.#answer(lap, unsent);
    return seated.includes(answer?.player) ? clockwiseFrom(answer.player, among(seated, answer.only)) : undefined;
  }

  /** The starter that the scorer gave for a lap which the server has not yet confirmed. */
  answered(lap) {
    return this.#answer(lap, this.table.ahead.unsent)?.player ?? null;
  }

  /** Name the lap's unsent turns afresh, counting from this player. With null, keep their names. */
  set(lap, player, only) {
    const { ahead, url } = this.table;
    const before = among(ahead.seated, read(this.name)?.[lap]?.only);
    const order = clockwiseFrom(player, among(ahead.seated, only));
    this.#changing = this.#some = null;
    this.#safe = [];
    write(this.name, { ...read(this.name), [lap]: { player, only, after: ending(lap - 1, ahead.unsent) } });
    outbox.amendEach(({ game, fields, sent, problem }) => {
      const place = game === url && fields.lap === lap ? placeOf(fields, before) : undefined;
      if (place === undefined || (sent && !problem)) return;
      if (!player) return { starter: null };
      // A turn past the end of a shorter lap is left for the server to ask about.
      return place < order.length && { player: order[place], place: null, seats: null, starter: player };
    });
  }

  show() {
    const { table } = this;
    const { laps, lap } = table.ahead;
    if (!table.items.length) write(this.name, null);
    const open = outbox.slow && !outbox.refused;
    const given = open && lap && this.answered(lap.number);
    const unknown = laps.find((other) => isPlace(other.players[0]))?.number;
    const asked = open && (unknown ?? (given && this.#changing === lap.number && lap.number));
    const change = this.#then(() => (this.#changing = lap.number));
    if (!asked) [this.#some, this.#safe, this.#goingOut] = [null, [], false];
    const starts = given && fill(gettext("{player} starts round {round}."), { player: table.nameOf(given), round: lap.number });
    ask("starter", !asked && starts, [[gettext("Change"), change]]);
    ask("who-starts", ...(asked ? (this.#some ? this.#whoPlays(asked) : this.#whoStarts(asked)) : []));
  }

  #whoStarts(lap) {
    if (this.table.position.scoresDecide === "survivors") return this.#whoIsLeft(lap);
    const answers = this.table.ahead.seated.map((player) => this.#button(lap, player, () => this.set(lap, player)));
    if (this.table.position.scoresDecide === "players") answers.push([gettext("Only some play"), this.#then(() => (this.#some = []))]);
    return [gettext("Who starts? Tap the winner or, after a tie, whoever started."), answers];
  }

  #whoIsLeft(lap) {
    const { ahead, keypad } = this.table;
    const before = ahead.laps.find(({ number }) => number === lap - 1)?.players ?? ahead.seated;
    const left = before.filter((player) => !this.#safe.includes(player));
    const back = [gettext("Back"), this.#then(() => ([this.#safe, this.#goingOut] = [[], false]))];
    if (this.#goingOut) {
      const goesOut = (player) => this.#then(() => ([this.#safe, this.#goingOut] = [[...this.#safe, player], false]));
      return [gettext("Who is safe?"), [...left.map((player) => this.#button(lap, player, goesOut(player))), back]];
    }
    const answers = left.map((player) => this.#button(lap, player, () => this.set(lap, player, left)));
    if (left.length > 2) answers.unshift([gettext("Someone is safe"), this.#then(() => (this.#goingOut = true))]);
    return [keypad.hints.starts, this.#safe.length ? [...answers, back] : answers];
  }

  #whoPlays(lap) {
    const some = this.#some;
    const others = this.table.ahead.seated.filter((player) => !some.includes(player));
    const answers = others.map((player) => this.#button(lap, player, this.#then(() => some.push(player))));
    if (some.length > 1) answers.push([gettext("That is all"), () => this.set(lap, some[0], some)]);
    answers.push([gettext("Back"), this.#then(() => (this.#some = null))]);
    const names = some.map((player) => this.table.nameOf(player)).join(", ");
    return [`${fill(gettext("Who plays round {round}?"), { round: lap })} ${names || gettext("Tap the starter first.")}`, answers];
  }

  #then(change) {
    return () => {
      change();
      this.show();
    };
  }

  /** An answer holds only for the hands that it was about. */
  #answer(lap, unsent) {
    const answer = read(this.name)?.[lap];
    return answer?.after && answer.after === ending(lap - 1, unsent) ? answer : undefined;
  }

  /** A name, with that player's hand in the lap before. */
  #button(lap, player, action) {
    const { laps, unsent } = this.table.ahead;
    const turn = unsent.findLast((entry) => entry.kind === "turn" && entry.lap === lap - 1 && entry.player === player);
    const score = (turn?.words && wordsOf(turn)) ?? laps.find(({ number }) => number === lap - 1)?.scores?.[player];
    return [this.table.nameOf(player), action, turn?.dice ? dice(turn.dice) : element("span", "now", ` ${score ?? ""}`)];
  }
}

const among = (seated, only) => seated.filter((player) => !only || only.includes(player));

function ending(lap, unsent) {
  const last = unsent.findLast((entry) => entry.kind === "turn" && entry.lap === lap);
  return last && `${last.key} ${last.player}`;
}

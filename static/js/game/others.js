// What other phones have done to the game since this one last looked.

import { say } from "../words.js";
import { ask, byId } from "./dom.js";

const ECHO = 6000; // ms in which a second scorer may still be entering what has just landed
const LONG_ENOUGH = 5000; // to have read a notice
const KINDS = { turn: "hand", throw: "hand", call: "call", answer: "call", penalty: "penalty" };

export class Others {
  #lines;
  #latest = {}; // of each kind
  #told = [];
  #toldAt = 0;

  constructor(position) {
    this.#lines = position.lines;
  }

  /** `own` is the line that this phone made, when the board is the answer to its write. `mine` are its entries in hand. */
  notice({ lines, changes, recent = [] }, { own, busy, mine }) {
    const since = this.#lines;
    const isTheirs = ({ line }) => line > since && line !== own;
    this.#lines = lines;
    const changed = changes.filter(isTheirs);
    const undone = changed.filter(({ undo }) => undo).map((change) => ({ ...change, kind: "undo" }));
    const entered = recent.filter((entry) => isTheirs(entry) && !mine.some((other) => sameSlot(entry, other)));
    for (const entry of [...undone, ...entered]) this.#latest[entry.kind] = { ...entry, at: performance.now() };
    if (changed.length) this.#tell([...this.#told, ...changed.map(({ words }) => words)].slice(-3));
    if (lines > since && own === undefined && !busy) byId("dock").dataset.for = lines; // the keys now stand for another turn: see taps.js
  }

  /** As an entry begins: the line of another phone's that it might be a second copy of. */
  begins(kind) {
    if (performance.now() - this.#toldAt > LONG_ENOUGH) this.#tell([]);
    return this.#justMade(kind)?.line ?? null;
  }

  /** Two scorers who both reach for Undo mean one entry between them. */
  asksBeforeUndo(entry, proceed) {
    const theirs = this.#justMade("undo");
    const then = (action) => () => {
      this.#tell([]);
      action?.();
    };
    const answers = [[say("No, that was all"), then()], [say("Undo {entry} too", { entry }), then(proceed)]];
    if (theirs) ask("told", `${theirs.words} ${say("Undo another?")}`, answers);
    return Boolean(theirs);
  }

  #justMade(kind) {
    const { [kind]: entry, ...others } = this.#latest;
    this.#latest = others;
    return entry && performance.now() - entry.at < ECHO ? entry : null;
  }

  #tell(changes) {
    [this.#told, this.#toldAt] = [changes, performance.now()];
    ask("told", changes.join(" "), [[say("OK"), () => this.#tell([])]]);
  }
}

/** The server sets two such entries against each other by itself. */
function sameSlot(theirs, { kind, lap, player }) {
  const sameLap = theirs.lap === (kind === "throw" ? 0 : lap);
  return theirs.kind === KINDS[kind] && sameLap && (theirs.kind === "call" || theirs.player === player);
}

// A scorer's page: joins the keypad, the outbox and the board.

import { outbox } from "../outbox.js";
import { read, write } from "../storage.js";
import { revealTurn, swapBoard } from "./board.js";
import { byId, offer, setStatus, setText } from "./dom.js";
import { Keypad } from "./keypad.js";
import { Penalties } from "./penalties.js";
import { lapShown, markBoard } from "./pending.js";
import { showProblem } from "./problems.js";
import { Table } from "./table.js";

export function startScoring(signal) {
  const page = new ScorersPage(signal);
  return {
    sending: () => outbox.items.length > 0 && !outbox.refused,
    entering: () => page.keypad.busy || page.table.items.length > 0,
    onSignal: (trouble) => page.showStatus(trouble),
  };
}

class ScorersPage {
  table = new Table();
  #penalties = byId("penalise") && new Penalties(this.table);
  #draftName = `draft:${this.table.url}`;
  #signalTrouble = "";
  #advice = "";
  #wasRefused;

  constructor(signal) {
    const onHand = (hand) => this.table.slot && this.table.enter(hand);
    this.keypad = new Keypad({ draft: read(this.#draftName), onHand, onChange: () => this.#tapped(), signal });
    const on = (target, event, action) => target?.addEventListener(event, action, { signal });
    on(outbox, "change", () => this.show());
    on(outbox, "saved", ({ detail }) => this.#saved(detail));
    on(document, "board", () => this.show());
    on(byId("game"), "click", (event) => this.#pickPlayer(event));
    on(byId("undo"), "click", (event) => this.#undo(event));
    on(document.querySelector("[data-advice]"), "click", () => this.#advise());
    this.show();
  }

  show() {
    const { table, keypad } = this;
    table.update(keypad.draft.slot);
    // A name that was picked, with no dice yet, gives way once its turn is in.
    if (table.taken && !keypad.busy) table.update((keypad.draft.slot = null));
    const { slot, position, items } = table;
    byId("dock").classList.toggle("idle", !slot);
    const [name, suffix] = document.querySelector(".whose").children;
    setText(name, slot ? table.nameOf(slot.player) : "");
    setText(suffix, position.rollOff ? "’s throw" : "’s turn");
    const warning = table.taken ? "Another phone has entered this turn" : this.#advice;
    keypad.show({ lap: slot?.lap, rollOff: position.rollOff, hint: items.length ? "" : position.hint, warning });
    markBoard(table.ahead, slot, items.length > 0 && outbox.slow);
    this.#showUndo();
    this.#showNews();
    this.#askWhoStarts();
    this.#showProblem();
    this.showStatus();
    revealTurn();
  }

  showStatus(trouble = this.#signalTrouble) {
    this.#signalTrouble = trouble;
    const count = outbox.items.length;
    const stuck = count > 0 && (outbox.slow || Boolean(outbox.refused));
    setStatus(stuck ? `${count} unsent` : count ? "Saving" : trouble || "Saved", stuck || Boolean(trouble));
  }

  #tapped() {
    const { keypad } = this;
    this.#advice = "";
    // The first die fixes whose hand this is, whatever other phones do meanwhile.
    if (keypad.busy) keypad.draft.slot ??= this.table.slot;
    write(this.#draftName, keypad.busy || keypad.draft.slot ? keypad.draft : null);
    this.show();
  }

  #saved({ game, board }) {
    this.#signalTrouble = "";
    if (game === this.table.url) swapBoard(board);
  }

  #pickPlayer(event) {
    const node = event.target.closest("[data-seat]");
    const { ahead } = this.table;
    const player = Number(node?.dataset.seat);
    if (!node || (event.target.closest("a") && !node.matches(".stale"))) return;
    event.preventDefault();
    if (lapShown(node, ahead) !== ahead.lap?.number || !ahead.lap.waiting.includes(player)) return;
    this.keypad.draft.slot = { lap: ahead.lap.number, player };
    this.#tapped();
  }

  #undo(event) {
    if (this.keypad.bounced(event)) return event.preventDefault();
    // On a past night the form goes as it is, so that the server can ask before money moves.
    if (byId("past") && !this.table.items.length && !this.#signalTrouble) return;
    event.preventDefault();
    this.keypad.noteTap(event);
    this.keypad.clear();
    this.table.undo();
    this.#tapped();
  }

  async #advise() {
    const asked = String(new URLSearchParams(this.keypad.view.advice));
    const answer = await fetch(`${this.table.url}advice/?${asked}`, { signal: AbortSignal.timeout(5000) })
      .then((reply) => reply.json())
      .catch(() => ({ text: "Advice needs a signal" }));
    if (asked !== String(new URLSearchParams(this.keypad.view.advice))) return;
    if (answer.keep) this.keypad.pick(answer.keep);
    this.#advice = answer.text;
    setText(byId("said"), answer.text);
    this.show();
  }

  #showUndo() {
    const newest = this.table.ahead.undo.at(-1);
    Object.assign(byId("undo"), { disabled: !newest, value: newest?.line });
    setText(byId("undo").querySelector("small"), newest ? this.table.label(newest) : "");
  }

  /** The tradition of the hand on the keys, or else of the last one entered. */
  #showNews() {
    const ribbon = byId("news");
    if (!ribbon) return;
    const { table, keypad } = this;
    const last = table.ahead.unsent.at(-1);
    const [news, player] = keypad.busy ? [keypad.view.news, table.slot?.player] : [last?.news, last?.player];
    ribbon.dataset.sent ??= ribbon.textContent;
    const own = (news ?? "").replaceAll("{player}", () => table.nameOf(player));
    setText(ribbon, keypad.busy || table.items.length ? own : ribbon.dataset.sent);
    ribbon.hidden = !ribbon.textContent;
    if (keypad.busy && own) setText(byId("said"), own);
  }

  #askWhoStarts() {
    const { table } = this;
    const lap = table.unknownLap;
    const answer = (player) => () => {
      table.setStarter(lap, player);
      this.show();
    };
    byId("who-starts").hidden = !lap || !outbox.slow || Boolean(outbox.refused);
    offer(byId("who-starts").lastElementChild, table.position.seated.map((player) => [table.nameOf(player), answer(player)]));
  }

  #showProblem() {
    const mendFine = (item) => this.#penalties.open(item);
    showProblem(this.table, mendFine);
    // A fine with a bad amount goes straight back into its form, unless a hand is on the keys.
    const refused = this.table.items.find((item) => ["amount", "reason"].includes(item.problem?.field));
    if (refused && !this.#wasRefused && !this.keypad.busy) mendFine(refused);
    this.#wasRefused = Boolean(refused);
  }
}

// The sheet for condos and fines.

import { outbox } from "../outbox.js";
import { fill } from "../words.js";
import { byId, offer } from "./dom.js";
import { countsIn, isPlace } from "./foresee.js";

export class Penalties {
  #sheet = byId("penalise");
  #form = this.#sheet.querySelector("form");
  #mending = null; // a refused fine that is back in the form
  #lap; // as it stood when the sheet opened
  #echoes;

  constructor(table) {
    this.table = table;
    document.querySelector("[data-penalise]").onclick = () => this.open();
    this.#sheet.onclick = ({ target }) => {
      if (target === this.#sheet || target.closest("[data-close]")) this.#sheet.close();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#fine();
    };
  }

  open(refused = null) {
    const { ahead, slot, position } = this.table;
    if (!ahead.lap || this.#sheet.open) return;
    this.#lap = ahead.lap;
    this.#echoes = this.table.others.begins("penalty");
    const seats = ahead.lap.players.some(isPlace) ? position.seated : ahead.lap.players;
    const players = [...seats].sort((one, other) => (other === slot.player) - (one === slot.player));
    const answers = this.#sheet.querySelector(".answers");
    const condo = (player) => () => this.#add(player, { penalty: "condo" }, "condo");
    const label = (player, place) => (place ? player : fill(gettext("Condo for {player}"), { player }));
    if (answers) {
      offer(answers, players.map((player, place) => [label(position.names[player], place), condo(player)]));
      answers.firstElementChild.classList.add("primary");
      this.#sheet.querySelector("h2 span").textContent = position.condo;
    }
    this.#sheet.querySelector(".notice").hidden = ahead.lap.number <= ahead.begun;
    this.#form.elements.player.replaceChildren(...players.map((player) => new Option(position.names[player], player)));
    this.#fill(refused);
    this.#sheet.showModal();
  }

  #fill(refused) {
    this.#mending = refused;
    this.#form.closest("details").open = Boolean(refused) || !this.table.keypad.penalties.includes("condo");
    if (refused) for (const name of ["player", "amount", "reason"]) this.#form.elements[name].value = refused.fields[name];
    this.#blame(refused?.problem.field, refused?.problem.message);
  }

  #blame(field, message) {
    for (const name of ["amount", "reason"]) {
      Object.assign(byId(`fine-${name}`), { hidden: name !== field, textContent: message });
      this.#form.elements[name].setAttribute("aria-invalid", name === field);
    }
  }

  #fine() {
    const { player, amount, reason } = Object.fromEntries(new FormData(this.#form));
    // With no signal, one that the server is sure to refuse would hold up every turn behind it.
    if (!/[^\P{Nd}0]/u.test(amount.normalize("NFKC")) || /[-−–]/.test(amount)) return this.#blame("amount", gettext("Type how much the fine is."));
    this.#form.reset();
    if (!this.#mending) return this.#add(Number(player), { penalty: "fine", amount, reason }, "fine");
    const { key, fields } = this.#mending;
    const lap = this.table.position.laps.find((lap) => lap.number === fields.lap);
    this.#sheet.close();
    outbox.amend(key, { player: Number(player), ...countsIn(lap, "fine", player), amount, reason });
  }

  #add(player, fields, words) {
    this.#sheet.close();
    const { table } = this;
    const lap = this.#lap;
    const slot = { ...table.fieldsOf(lap.number, player), ...countsIn(lap, fields.penalty, player) };
    // Whoever is rolling, or has rolled, may have been named by counting. The penalty goes with the hand.
    const rolling = player === table.slot?.player && !table.slot.picked;
    const counted = table.ahead.unsent.some((entry) => entry.lap === lap.number && entry.player === player && entry.fields.starter);
    const starter = rolling || counted ? table.starters.answered(lap.number) : null;
    table.add({ path: "penalty/", kind: "penalty", words, fields: { ...slot, ...fields, starter, echoes: this.#echoes } });
  }
}

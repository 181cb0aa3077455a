// The keypad on a page of its own. A past turn opens with everything that it had.

import { byId, reveal, setHidden } from "./game/dom.js";
import { Keypad } from "./game/keypad.js";
import { submit } from "./signal.js";

const form = byId("change");
const had = JSON.parse(byId("had")?.textContent ?? "{}");
const { most_rolls: most, counts_throws: countsThrows } = JSON.parse(byId("keypad-data").textContent);

function send(entry) {
  form.elements.entry.value = JSON.stringify(entry);
  submit(form);
}

function show() {
  keypad.show({ lap: Number(form.elements.lap.value), had });
  const { throws = most } = keypad.draft;
  const differs = countsThrows && !had.bust && !keypad.busy && keypad.view.throws && throws !== (had.throws ?? most);
  setHidden(byId("same-hand"), !differs);
  if (differs) reveal(byId("same-hand"));
}

const keypad = new Keypad({ opensWith: had, onHand: ({ entry }) => send(entry), onChange: show });
byId("same-hand")?.addEventListener("click", () => {
  const { throws } = keypad.draft;
  send({ ...(had.dice.length ? { dice: had.dice } : { score: had.score }), ...(throws < most && { throws }) });
});
show();

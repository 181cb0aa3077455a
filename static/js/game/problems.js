// An entry that the server would not take: say why, show both versions, and offer Fix or Discard.

import { outbox } from "../outbox.js";
import { byId, offer, setText } from "./dom.js";
import { slotFields } from "./foresee.js";

let fixing; // the key of the item whose ways of fixing are on show

export function showProblem(table, fixFine) {
  const item = outbox.refused;
  const panel = byId("problem");
  const say = (text, answers = []) => {
    setText(panel.firstElementChild, text);
    offer(panel.lastElementChild, answers);
  };
  panel.hidden = !item && !outbox.trouble;
  if (!item) {
    const [first] = outbox.broken ? outbox.items : [];
    const ours = first?.game === table.url && first.kind !== "undo";
    const giveUp = [`Discard ${ours ? table.label(first) : "the first unsent entry"}`, () => outbox.discard(first.key)];
    return say(outbox.trouble, first ? [giveUp] : []);
  }
  if (item.game !== table.url) {
    return say("An entry for another game was not taken.", [["See it", () => location.assign(item.game)]]);
  }
  const { message, replaces, moves, field } = item.problem;
  const amend = (fields) => () => outbox.amend(item.key, { replaces: null, ...fields });
  const discard = ["Discard", () => outbox.discard(item.key)];
  const yours = `You entered ${table.label(item)}.`;
  if (item.kind === "undo") return say(message, [["OK", discard[1]]]);
  if (fixing !== item.key) {
    const fix = () => {
      if (field === "amount" || field === "reason") return fixFine(item);
      fixing = item.key;
      showProblem(table, fixFine);
    };
    return say(`${message} ${yours}`, [["Fix", fix], discard]);
  }
  // The slots that are open on the server, since this entry is the next that it will see.
  const lap = table.position.closed ? null : table.position.laps.find((lap) => lap.waiting.length);
  const players = (item.kind === "penalty" ? lap?.players : lap?.waiting) ?? [];
  const ordinal = (player) => (item.kind === "penalty" ? { ordinal: lap.penalties[player] ?? 0 } : {});
  const others = players.map((player) => [
    `It was ${table.position.names[player]}’s`,
    amend({ ...slotFields(lap.number, player), ...ordinal(player) }),
  ]);
  const first = replaces ? ["Use mine", amend({ replaces })] : ["Try again", amend({})];
  const cost = replaces && moves ? ` Using yours moves money: ${moves}.` : "";
  say(`${message} ${yours}${cost}`, [first, ...others, discard]);
}

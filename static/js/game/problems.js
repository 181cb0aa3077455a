// An entry that the server would not take: say why, show both versions, and offer the ways out.

import { outbox } from "../outbox.js";
import { say } from "../words.js";
import { ask, byId } from "./dom.js";
import { countsIn } from "./foresee.js";
import { showQuestion } from "./questions.js";
import { wordsOf } from "./unsent-words.js";

let fixing; // the key of the item whose ways of fixing are on show

export function showProblem(table, fixFine) {
  const item = showQuestion(table) ? null : outbox.refused;
  const fix = () => {
    if (["amount", "reason"].includes(item.problem.field)) return fixFine(item);
    fixing = item.key;
    showProblem(table, fixFine);
  };
  byId("problem").classList.toggle("fixing", Boolean(item) && fixing === item.key);
  ask("problem", ...(item ? question(table, item, fix) : trouble(table)));
}

function trouble(table) {
  const [first] = outbox.broken ? outbox.items : [];
  const ours = first?.game === table.url && first.kind !== "undo";
  const label = ours ? say("Discard {entry}", { entry: table.label(first) }) : say("Discard the first unsent entry");
  const giveUp = [label, () => outbox.discard(first.key)];
  return [outbox.trouble, first ? [giveUp] : []];
}

function question(table, item, fix) {
  const { message, agreed, echo, starter, onward, reopens, waiting, late } = item.problem;
  const discard = () => outbox.discard(item.key);
  const amend = (fields) => () => outbox.amend(item.key, fields);
  if ((onward || reopens) && item.kind !== "undo") return stranded(table, item);
  if (item.game !== table.url) {
    return [say("An entry for another game was not saved."), [[say("See it"), () => location.assign(item.game)]]];
  }
  if (agreed) return [message, [[say("Make the change"), amend({ agreed })], [say("Leave it as it is"), discard]]];
  if (item.kind === "undo") return [message, [[say("OK"), discard]]];
  const entry = table.label(item);
  const yours = `${message} ${say("You entered {entry}.", { entry })}`;
  if (echo) return sameOrAnother(table, item);
  if (waiting) {
    const later = [say("{player} joined later", { player: table.nameOf(late) }), () => makeRoom(item, "join-later/", { player: late })];
    const answers = [...(late ? [later] : []), [say("Discard {entry}", { entry }), discard]];
    return [`${message} ${say("Enter it, and the rest will be sent.")}`, answers];
  }
  if (starter) {
    const from = (player) => () => table.starters.set(item.fields.lap, player);
    const counting = say("Count from {player}", { player: table.nameOf(starter) });
    const answers = [[counting, from(starter)], [say("Keep the names"), from(null)]];
    return [yours, answers];
  }
  return fixing === item.key ? fixes(table, item, yours) : [yours, [[say("Fix"), fix], [say("Discard"), discard]]];
}

function sameOrAnother(table, item) {
  const { message, anew = { echoes: null }, replaces } = item.problem;
  const entry = table.label(item);
  const isTurn = item.kind === "turn";
  const same = replaces ? say("Yes, keep theirs") : isTurn ? say("The same turn") : say("The same one");
  const mine = [say("Yes, use mine"), () => outbox.amend(item.key, { replaces })];
  const another = isTurn ? say("A new turn: {entry}", { entry }) : say("Another: {entry}", { entry });
  const asked = isTurn ? say("Is yours the same turn?") : say("Is yours the same one?");
  const answers = [[same, () => outbox.discard(item.key)], ...(replaces ? [mine] : []), [another, () => countOn(item, anew)]];
  return [`${message} ${asked}${costOfMine(item)}`, answers];
}

/** It is a new entry, so this lap's later penalties have the other phone's before them too. */
function countOn(item, anew) {
  const { lap, player, penalty, nth, known = anew.known } = item.fields;
  outbox.amendEach(({ key, game, fields }) => {
    if (key === item.key) return anew;
    if (!penalty || !fields.penalty || game !== item.game || fields.lap !== lap) return;
    const alike = fields.player === player && fields.penalty === penalty;
    return { known: fields.known + anew.known - known, nth: fields.nth + (alike ? anew.nth - nth : 0) };
  });
}

/** Like an undo, it is no entry of its own. */
function makeRoom({ game }, path, fields = {}) {
  outbox.addFirst({ game, path, kind: "undo", fields });
}

/** The game was closed before its unsent entries reached it. */
function stranded(table, item) {
  const { game, problem: { message, onward, reopens } } = item;
  const unsent = outbox.items.filter((other) => other.game === game && other.kind !== "undo");
  const list = unsent.map((other) => (game === table.url ? table.label(other) : wordsOf(other))).join(", ");
  const move = () => {
    outbox.move(game, onward);
    if (onward.url !== table.url) location.assign(onward.url);
  };
  const answers = [
    reopens && [say("Reopen the game and send them"), () => makeRoom(item, "reopen/")],
    onward && [onward.offer ?? say("Move to game {number}", onward), move], // an earlier release stored no offer
    [say("Discard"), () => outbox.discard(...unsent.map((other) => other.key))],
  ];
  return [`${message} ${say("You entered {entry}.", { entry: list })}`, answers.filter(Boolean)];
}

function costOfMine({ problem: { replaces, moves } }) {
  return replaces && moves ? ` ${say("Using yours moves money: {moves}.", { moves })}` : "";
}

function fixes(table, item, yours) {
  const { replaces } = item.problem;
  const { position } = table;
  const amend = (fields) => () => {
    fixing = null;
    outbox.amend(item.key, { replaces: null, echoes: null, version: null, ...fields });
  };
  // The slots that are open on the server, since this entry is the next that it will see.
  const open = !position.closed && position.rollOff === (item.kind === "throw");
  const lap = open && position.laps.find((lap) => lap.waiting.length);
  const players = (!item.fields.call && (item.kind === "penalty" ? lap?.players : lap?.waiting)) || [];
  const another = item.kind === "call" && lap ? [[say("It was round {round}", { round: lap.number }), amend({ lap: lap.number })]] : [];
  const nth = (player) => (item.kind === "penalty" ? countsIn(lap, item.fields.penalty, player) : {});
  const theirs = (player) => [
    say("It was {player}’s", { player: table.nameOf(player) }),
    amend({ ...table.fieldsOf(lap.number, player), ...nth(player) }),
  ];
  const first = replaces ? [say("Use mine"), amend({ replaces })] : [say("Try again"), amend({})];
  return [yours + costOfMine(item), [first, ...players.map(theirs), ...another, [say("Discard"), () => outbox.discard(item.key)]]];
}

// Where the game will stand once the unsent entries are in. Who is in a lap never depends on the
// scores, so this needs none. Who starts a round of 1-4-24 does: until that is known, a lap's
// players are "@0", "@1" and so on, counted from its starter, and the server fills them in.

export const isPlace = (player) => String(player).startsWith("@");

export const slotFields = (lap, player) =>
  isPlace(player) ? { lap, player: null, place: Number(player.slice(1)) } : { lap, player, place: null };

/** `starterOf(lap)` gives a later lap's starter, or nothing while that is unknown. */
export function foresee(position, items, starterOf) {
  let laps = structuredClone(position.laps);
  let undo = [...position.undo];
  let { closed, begun } = position;
  const unsent = [];

  function lapAt(number) {
    if (number > (laps.at(-1)?.number ?? 0)) {
      const { seated } = position;
      const first = seated.indexOf(starterOf(number));
      const players = seated.map((_, place) => (first < 0 ? `@${place}` : seated[(first + place) % seated.length]));
      laps.push({ number, players, waiting: [...players], penalties: {} });
    }
    return laps.find((lap) => lap.number === number);
  }

  function enter(item) {
    const lap = lapAt(item.fields.lap);
    const player = item.fields.player ?? lap?.players[item.fields.place];
    const entry = { ...item, lap: item.fields.lap, player };
    if (lap && item.kind === "penalty") lap.penalties[player] = Math.max(lap.penalties[player] ?? 0, item.fields.ordinal + 1);
    else if (lap) lap.waiting = lap.waiting.filter((other) => other !== player);
    begun = Math.max(begun, entry.lap);
    undo.push(entry);
    unsent.push(entry);
  }

  function takeBack(item) {
    const undone = undo.find((entry) => (entry.key ? entry.key === item.after : entry.line === item.fields.target));
    if (!undone) return; // the server has it already
    undo = undo.filter((entry) => entry !== undone);
    if (undone.key) unsent.splice(unsent.indexOf(undone), 1);
    const lap = ["turn", "penalty"].includes(undone.kind) && laps.find((lap) => lap.number === undone.lap);
    closed = !lap; // only the server knows what undoing anything else leaves
    if (!lap) return;
    laps = laps.filter((other) => other.number <= lap.number);
    if (undone.kind === "penalty") lap.penalties[undone.player] -= 1;
    else lap.waiting = lap.players.filter((player) => player === undone.player || lap.waiting.includes(player));
  }

  for (const item of items) (item.kind === "undo" ? takeBack : enter)(item);

  const following = (laps.at(-1)?.number ?? 0) + 1;
  const another = position.seated.length > 1 && following <= (position.lastLap ?? Infinity);
  const lap = closed ? null : (laps.find((lap) => lap.waiting.length) ?? (another ? lapAt(following) : null));
  return { lap, laps, undo, unsent, begun };
}

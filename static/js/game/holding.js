// Collecting a hand whose dice may be held for another roll, tap by tap. What a hand asks and
// announces comes with the game's keypad.

import { fill } from "../words.js";

const PLAIN = { endings: [{ flags: [], words: [], points: [] }] };

export function holding(game) {
  const about = (faces) => game.hands?.[[...faces].sort().reverse().join("")] ?? PLAIN;
  const holdsFirst = game.holds_first ?? [];
  const full = (faces) => faces.every(Boolean);
  let most = game.most_rolls; // or fewer, in the lap that is on view
  const lastRoll = (draft) => draft.rolls.length + 1 >= most;

  /** The dice on the table: those held from the roll before, and those tapped since. */
  function lying(draft) {
    const fresh = [...draft.dice];
    const face = (_, place) => (draft.held.includes(place) ? draft.rolls.at(-1).dice[place] : fresh.shift());
    return Array.from({ length: game.dice }, face);
  }

  /** Where the faces that must be held first lie, as far as they have come in order. */
  function ladder(faces) {
    const places = holdsFirst.map((face) => faces.indexOf(face));
    return places.includes(-1) ? places.slice(0, places.indexOf(-1)) : places;
  }

  function mayHold(draft) {
    const faces = lying(draft);
    const held = draft.picked.map((place) => faces[place]);
    const inOrder = ladder(held).length >= Math.min(held.length, holdsFirst.length);
    return inOrder && (!held.length || !game.holds_with || faces.includes(game.holds_with));
  }

  function shout(draft) {
    const { shout, urge } = about(lying(draft));
    return urge && lastRoll(draft) ? null : shout;
  }

  function hand(draft, entry, flags) {
    const faces = lying(draft);
    const { shout } = about(faces);
    const { news } = flags.includes(shout?.flag) ? shout : about(faces);
    return { entry: { ...entry, ...Object.fromEntries(flags.map((flag) => [flag, true])) }, dice: faces, news };
  }

  const rollsOf = (draft) => [...draft.rolls, { dice: lying(draft), held: draft.held }];

  const taps = {
    ending(draft, place) {
      const ending = about(lying(draft)).endings[place];
      return ending && hand(draft, { dice: lying(draft) }, ending.flags);
    },
    stand: (draft) => hand(draft, { rolls: rollsOf(draft) }, []),
    shout: (draft) => hand(draft, { rolls: rollsOf(draft) }, [shout(draft).flag]),
    again(draft) {
      if (lastRoll(draft) || draft.picked.length === game.dice || !mayHold(draft)) return;
      Object.assign(draft, { rolls: rollsOf(draft), held: draft.picked, dice: [], picked: [] });
    },
    face(draft, face, { mode, rollOff }) {
      if (full(lying(draft))) return;
      draft.dice.push(face);
      if (!full(lying(draft))) return;
      if (rollOff) return hand(draft, { dice: lying(draft) }, []);
      if (mode === "dice") return about(lying(draft)).endings.length === 1 && taps.ending(draft, 0);
      if (lastRoll(draft) && !shout(draft)) return taps.stand(draft);
      draft.picked = ladder(lying(draft)).sort();
    },
    erase(draft) {
      draft.picked = [];
      if (draft.dice.length) draft.dice.pop();
      else if (draft.rolls.length) {
        const { dice, held } = draft.rolls.pop();
        Object.assign(draft, { held, dice: dice.filter((_, place) => !held.includes(place)) });
      }
    },
    digit(draft, digit, { mode }) {
      if (!full(lying(draft))) return;
      if (mode === "dice") return taps.ending(draft, digit - 1);
      if (digit === 0) taps.again(draft);
    },
    enter(draft, _, { mode }) {
      if (!full(lying(draft))) return;
      if (mode === "dice") return taps.ending(draft, about(lying(draft)).endings.findIndex((e) => !e.flags.length));
      return draft.picked.length ? taps.again(draft) : taps.stand(draft);
    },
  };

  function view(draft, { mode, lap, rollOff, mostRolls, had }) {
    most = mostRolls ?? game.most_rolls;
    const faces = lying(draft);
    const rolls = mode === "rolls" && !rollOff;
    const look = (place) => rolls && place === game.red_die && "red";
    const places = faces.map((face, place) => ({ face, look: look(place) }));
    const roll = { roll: draft.rolls.length + 1, most };
    if (!full(faces)) {
      const redDue = "red_die" in game && !faces[game.red_die];
      const rollHint = redDue ? fill(game.hints.red_first, roll) : fill(gettext("Roll {roll} of {most}: tap the dice"), roll);
      const hint = rolls ? rollHint : game.hints.dice;
      return { panel: "faces", places, hint: hint && [hint] };
    }
    const { endings, urge } = about(faces);
    const news = (!(rolls && lastRoll(draft)) && urge) || about(faces).news;
    if (!rolls) {
      const offered = endings.map(({ words, points, red, flags }) => ({
        words,
        points: points[lap === 1 ? 0 : 1],
        look: red && "red",
        before: had?.dice && endings.flatMap((ending) => ending.flags).every((flag) => flags.includes(flag) === Boolean(had[flag])),
      }));
      const asked = endings.some(({ flags }) => flags.includes("first_roll")) ? game.hints.ending : game.hints.special;
      const hint = offered.some((ending) => ending.look) ? game.hints.red_ending : asked;
      return { panel: "endings", places, endings: offered, news, hint: [hint] };
    }
    const holdHint = mayHold(draft) ? fill(gettext("Roll {roll} of {most}: tap any to hold"), roll) : game.hints.hold;
    return {
      panel: "picks",
      places,
      news,
      picks: faces.map((face, place) => ({ face, look: look(place), label: fill(gettext("Hold {face}"), { face }) })),
      hint: [lastRoll(draft) ? game.hints.last_roll : holdHint],
      buttons: {
        again: { hidden: lastRoll(draft), disabled: draft.picked.length === game.dice || !mayHold(draft) },
        shout: { hidden: !shout(draft), text: shout(draft)?.words },
      },
    };
  }

  return { taps, view };
}

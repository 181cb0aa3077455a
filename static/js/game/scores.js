// Entering a turn by its result alone: the score keys and Bust, on top of either way of rolling.

import { fill } from "../words.js";

export function withScores({ taps, view }, game) {
  const bust = () => game.bust && { entry: { bust: true }, words: "bust" };
  const score = (_, score) => ({ entry: { score }, words: String(score) });

  const own = {
    bust,
    score,
    rare: (draft) => void (draft.rare = !draft.rare),
    erase(draft) {
      if (draft.typed) draft.typed = draft.typed.slice(0, -1);
      else taps.erase(draft);
    },
    digit(draft, digit, turn) {
      if (turn.mode === "score") draft.typed = (draft.typed + digit).slice(-2);
      else if (turn.mode === "rolls" && taps.digit) return taps.digit(draft, digit, turn);
      else if (digit === 0) return bust();
    },
    enter(draft, _, turn) {
      if (!draft.typed) return taps.enter(draft, _, turn);
      const typed = Number(draft.typed);
      draft.typed = "";
      if (game.scores.includes(typed)) return score(draft, typed);
      if (!typed) return bust();
    },
  };

  const keys = ({ typed, rare }) => ({ panel: rare ? "rare" : "scores", hint: typed && [fill(gettext("{score}, then Enter"), { score: typed })] });
  return { taps: { ...taps, ...own }, view: (draft, turn) => (turn.mode === "score" ? keys(draft) : view(draft, turn)) };
}

/** Where scores are not whole numbers, so that the game says what each key enters. A roll-off still takes dice. */
export function withPoints({ taps, view }, game) {
  const byPoints = ({ mode, rollOff }) => mode === "score" && !rollOff;
  const own = {
    points: (_, place) => game.points[place],
    digit: (draft, digit, turn) => (byPoints(turn) ? void (draft.typed = (draft.typed + digit).slice(-2)) : taps.digit(draft, digit, turn)),
    erase: (draft) => (draft.typed ? void (draft.typed = "") : taps.erase(draft)),
    enter(draft, _, turn) {
      const key = game.points.find(({ words }) => words === draft.typed);
      draft.typed = "";
      return byPoints(turn) ? key : taps.enter(draft, _, turn);
    },
  };
  const keys = ({ typed }) => ({ panel: "scores", hint: [typed ? fill(gettext("{score}, then Enter"), { score: typed }) : game.hints.points] });
  return { taps: { ...taps, ...own }, view: (draft, turn) => (byPoints(turn) ? keys(draft) : view(draft, turn)) };
}

/** Where a hand made in fewer throws is better. Rolls show that for themselves. */
export function withThrows({ taps, view }, game) {
  function counted(draft, hand) {
    if (!hand || hand.entry.rolls || hand.entry.bust || !(draft.throws < game.most_rolls)) return hand;
    const words = hand.words && fill(gettext("{score} in {rolls}"), { score: hand.words, rolls: draft.throws });
    return { ...hand, words, entry: { ...hand.entry, throws: draft.throws } };
  }

  const counting = Object.entries(taps).map(([name, tap]) => [name, (draft, ...rest) => counted(draft, tap(draft, ...rest))]);
  const throws = (draft, { mode }) => ["dice", "score"].includes(mode) && (draft.throws ?? game.most_rolls);
  return {
    taps: { ...Object.fromEntries(counting), throws: (draft, count) => void (draft.throws = count) },
    view: (draft, turn) => ({ ...view(draft, turn), throws: throws(draft, turn) }),
  };
}

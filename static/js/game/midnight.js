// Collecting a hand of 1-4-24, tap by tap. A tap that completes the hand returns it.

import { dice } from "./dom.js";

export function midnightKeys(tables) {
  const kept = (draft) => draft.rolls.flatMap((roll) => roll.keep);
  const left = (draft) => tables.hand - kept(draft).length;
  const counted = (draft) => draft.dice.map((face) => (draft.bottoms ? tables.undersides[face] : face));
  const choosing = (draft) => draft.dice.length === left(draft);

  function keep(draft) {
    if (!choosing(draft) || !draft.picked.length) return;
    const faces = counted(draft).filter((_, place) => draft.picked.includes(place));
    draft.rolls.push({ dice: draft.dice, keep: faces, bottoms: draft.bottoms });
    Object.assign(draft, { dice: [], picked: [], bottoms: false });
    if (!left(draft)) return { entry: { rolls: draft.rolls }, dice: kept(draft) };
  }

  const taps = {
    keep,
    bust: () => ({ entry: { bust: true }, words: "bust" }),
    score: (_, score) => ({ entry: { score }, words: String(score) }),
    bottoms: (draft) => void (draft.bottoms = !draft.bottoms),
    face(draft, face, { mode }) {
      if (choosing(draft)) return;
      draft.dice.push(face);
      if (!choosing(draft)) return;
      if (mode === "dice") return { entry: { dice: draft.dice }, dice: draft.dice };
      if (left(draft) === 1) return keep(Object.assign(draft, { picked: [0] }));
    },
    erase(draft) {
      draft.picked = [];
      if (draft.typed) draft.typed = draft.typed.slice(0, -1);
      else if (draft.dice.length) draft.dice.pop();
      else if (draft.rolls.length) {
        const { dice, bottoms } = draft.rolls.pop();
        Object.assign(draft, { dice, bottoms });
      }
    },
    digit(draft, digit, { mode }) {
      if (mode === "score") draft.typed = (draft.typed + digit).slice(-2);
      else if (digit === 0) return taps.bust();
    },
    enter(draft) {
      if (!draft.typed) return keep(draft);
      const score = Number(draft.typed);
      draft.typed = "";
      if (!score) return taps.bust();
      if (document.querySelector(`[data-do=score][value="${score}"]`)) return taps.score(draft, score);
    },
  };

  function view(draft, { mode }) {
    if (mode === "score") return { panel: "scores", hint: draft.typed && [`${draft.typed}, then Enter`] };
    const held = kept(draft);
    const faces = counted(draft);
    const soFar = held.length ? ["Kept ", dice(held), " · "] : [];
    const qualifies = (face, place) => mode === "dice" && tables.qualifiers.includes(face) && faces.indexOf(face) === place;
    const slots = Array.from({ length: left(draft) }, (_, n) => ({ face: faces[n], look: qualifies(faces[n], n) && "brass" }));
    const bottoms = { pressed: draft.bottoms, hidden: !choosing(draft) && left(draft) > 1 };
    if (!choosing(draft)) {
      const hint = mode === "rolls" && [...soFar, `Roll ${draft.rolls.length + 1}`];
      return { panel: "faces", slots, hint, buttons: { bottoms } };
    }
    const count = draft.picked.length;
    return {
      panel: "picks",
      picks: faces.map((face) => ({ face, label: `Keep ${face}` })),
      hint: [...soFar, "Tap those to keep"],
      buttons: { bottoms, keep: { text: count === faces.length ? "Keep all" : "Roll on", disabled: !count } },
      advice: { kept: held.join(""), roll: faces.join("") },
    };
  }

  return { taps, view };
}

// Collecting a hand whose dice are set aside for good, tap by tap.
// A tap that completes the hand returns it.

import { fill, withNodes } from "../words.js";
import { dice } from "./dom.js";

export function keeping(game) {
  const kept = (draft) => draft.rolls.flatMap((roll) => roll.keep);
  const left = (draft) => game.dice - kept(draft).length;
  const counted = (draft) => draft.dice.map((face) => (draft.bottoms ? game.undersides[face] : face));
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
    enter: keep,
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
      // The switch is hidden while a roll is being tapped, so it must not stay on.
      if (draft.dice.length && left(draft) > 1) draft.bottoms = false;
      if (draft.dice.length) draft.dice.pop();
      else if (draft.rolls.length) {
        const { dice, bottoms } = draft.rolls.pop();
        Object.assign(draft, { dice, bottoms });
      }
    },
  };

  function view(draft, { mode }) {
    const held = kept(draft);
    const faces = counted(draft);
    const soFar = held.length ? [...withNodes(gettext("Kept {dice}"), { dice: dice(held) }), " · "] : [];
    const qualifies = (face, place) => mode === "dice" && game.brass?.includes(face) && faces.indexOf(face) === place;
    const places = Array.from({ length: left(draft) }, (_, n) => ({ face: faces[n], look: qualifies(faces[n], n) && "brass" }));
    const bottoms = { pressed: draft.bottoms, hidden: !choosing(draft) && left(draft) > 1 };
    if (!choosing(draft)) {
      const roll = draft.rolls.length + 1;
      const hint = mode === "rolls" && (held.length ? [...soFar, fill(gettext("Roll {roll}"), { roll })] : [gettext("Tap the first roll")]);
      return { panel: "faces", places, hint, buttons: { bottoms } };
    }
    const count = draft.picked.length;
    return {
      panel: "picks",
      picks: faces.map((face) => ({ face, label: fill(gettext("Keep {face}"), { face }) })),
      hint: [...soFar, gettext("Tap those to keep")],
      buttons: { bottoms, keep: { text: count === faces.length ? gettext("Keep all") : gettext("Next roll"), disabled: !count } },
      advice: { kept: held.join(""), roll: faces.join("") },
    };
  }

  return { taps, view };
}

// A game's page: starts its parts, and starts them again when the page moves on to another game.

import { recallBoard, watchBoard } from "./game/board.js";
import { keepPage } from "./game/keep.js";
import { startPolling } from "./game/poll.js";
import { startScoring } from "./game/scoring.js";
import "./game/awake.js";
import "./game/speech.js";

let mounted;

function mount() {
  mounted?.abort();
  mounted = new AbortController();
  const hasKeypad = document.getElementById("dock");
  if (hasKeypad) keepPage();
  watchBoard(mounted.signal);
  if (hasKeypad) recallBoard();
  const holds = hasKeypad ? startScoring(mounted.signal) : {};
  startPolling({ ...holds, signal: mounted.signal, onNewGame: mount });
}

mount();

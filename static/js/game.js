// A game's page: starts its parts, and starts them again when the page moves on to another game.

import { stayAwake } from "./game/awake.js";
import { recallBoard, watchBoard } from "./game/board.js";
import { keepPage } from "./game/keep.js";
import { startPolling } from "./game/poll.js";
import { startScoring } from "./game/scoring.js";
import "./game/speech.js";

let mounted;

function mount() {
  mounted?.abort();
  mounted = new AbortController();
  // In a browser that is too old for the keys, the plain form stays.
  const hasKeypad = document.getElementById("keypad") && document.getElementById("too-old").hidden;
  if (hasKeypad) keepPage();
  watchBoard(mounted.signal);
  if (hasKeypad) recallBoard();
  const holds = hasKeypad ? startScoring(mounted.signal) : {};
  stayAwake();
  startPolling({ ...holds, signal: mounted.signal, onNewGame: mount });
}

mount();

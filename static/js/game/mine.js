// Marking a player's own seat and turn. The server sends every player one board, so it renders it once.

import { noticeMyTurn } from "../my-turn.js";
import { byId } from "./dom.js";

export function markMine() {
  const board = byId("board");
  const seat = new Map(board.dataset.seats?.split(" ").map((pair) => pair.split(":"))).get(document.body.dataset.me);
  if (!seat) return noticeMyTurn();
  for (const node of board.querySelectorAll(`[data-of="${seat}"]`)) node.classList.add("mine");
  const banner = board.querySelector(`[data-due~="${seat}"]`);
  if (banner) [banner.hidden, banner.dataset.myTurn] = [false, ""];
  noticeMyTurn();
}

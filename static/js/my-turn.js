// Telling a player that it is their turn, when they may not be looking at the page.

const title = document.title;
let wasMine = false;

export function noticeMyTurn() {
  const mine = Boolean(document.querySelector("[data-my-turn]"));
  if (mine && !wasMine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
  if (mine !== wasMine) document.title = mine ? `${gettext("Your turn")} · ${title}` : title;
  wasMine = mine;
}

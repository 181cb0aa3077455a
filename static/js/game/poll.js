// Keeping up with other phones. A hidden page asks for nothing, unless a player awaits their turn on it.

import { heard, within } from "../signal.js";
import { swapBoard } from "./board.js";
import { byId, setStatus } from "./dom.js";

const PAUSE = 1200;
const PATIENCE = 8000;
const SHUT_OUT = { 404: gettext("Locked out"), 410: gettext("Deleted") };

/** `sending` holds polls back, and `entering` holds the page on this game. */
export function startPolling({ signal, onNewGame, sending, entering, onSignal = watcherStatus }) {
  const game = byId("game").dataset;
  let timer;
  let asking = false;
  let heldBack = false;

  function address() {
    const board = byId("board").dataset;
    const follow = "follows" in game && !entering?.();
    const stale = (board.shape ?? "") !== game.shape || (follow && heldBack);
    const query = new URLSearchParams({ version: stale ? "" : board.version, game: game.number, shape: game.shape });
    if (follow) query.set("follow", "");
    return [`${game.club}poll/?${query}`, follow];
  }

  async function ask() {
    const before = byId("board");
    const [url, followed] = address();
    const reply = await fetch(url, { headers: { "HX-Request": "true" }, signal: within(PATIENCE) });
    const html = (await reply.text()).trim();
    const part = html.match(/^<\w+ id="(board|game)"/)?.[1];
    heard(reply.status === 204 || Boolean(part));
    onSignal(SHUT_OUT[reply.status] ?? (reply.status === 204 || part ? "" : gettext("No signal")));
    // Whatever a write brought or is bringing is newer than this.
    const writing = sending?.() || before.querySelector(".htmx-request");
    if (!part || signal.aborted || before !== byId("board") || writing) return;
    if (part === "game" && followed && entering?.()) return;
    // The phone's language was changed in another tab, and this page's scripts are in the old one.
    const language = reply.headers.get("Content-Language");
    if (language && language !== document.documentElement.lang && !entering?.()) return location.reload();
    heldBack = "follows" in game && !followed;
    if (part === "board") return swapBoard(html);
    htmx.swap("#game", html, { swapStyle: "outerHTML", settleDelay: 0 });
    if (location.pathname === game.url) history.replaceState(null, "", byId("game").dataset.url || game.club);
    onNewGame();
  }

  function lost() {
    heard(false);
    onSignal(gettext("No signal"));
  }

  async function poll() {
    clearTimeout(timer);
    const awaited = !sending && document.querySelector("#board[data-in-play] .mine");
    if (asking || signal.aborted || (document.hidden && !awaited)) return;
    asking = true;
    if (!sending?.()) await ask().catch(lost);
    asking = false;
    timer = setTimeout(poll, PAUSE);
  }

  heard(true);
  document.addEventListener("visibilitychange", poll, { signal });
  timer = setTimeout(poll, PAUSE);
}

function watcherStatus(trouble) {
  setStatus(trouble || gettext("Live"), Boolean(trouble));
}

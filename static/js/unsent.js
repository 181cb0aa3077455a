// Nothing overtakes an unsent entry: other writes wait for an empty outbox, on every page.

import { outbox } from "./outbox.js";
import { toast } from "./toast.js";

const PATIENCE = 4000;

function emptied() {
  return new Promise((resolve) => {
    const done = AbortSignal.timeout(PATIENCE);
    const check = () => (!outbox.items.length || outbox.refused) && resolve(!outbox.items.length);
    outbox.addEventListener("change", check, { signal: done });
    done.addEventListener("abort", () => resolve(false));
    check();
  });
}

function unsent() {
  const count = outbox.items.length;
  return count === 1 ? "1 entry is not sent yet" : `${count} entries are not sent yet`;
}

async function afterOutbox(event, proceed) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (await emptied()) proceed();
  else toast(`${unsent()}, so this has to wait. ${outbox.refused ? "Go back to the game." : ""}`);
}

function holdForm(event) {
  const form = event.target;
  // Mending a refused entry may take a write to its own game, such as seating someone.
  const mends = outbox.refused && new URL(form.action).pathname.startsWith(outbox.refused.game);
  if (form.method !== "post" || !outbox.items.length || mends) return;
  afterOutbox(event, () => form.isConnected && form.requestSubmit(event.submitter));
}

// With no signal, leaving a game's page could mean not getting back to it.
function holdLink(event) {
  const link = event.target.closest("#game a[href]");
  if (!link || !outbox.items.length || outbox.refused || outbox.trouble) return;
  if (!link.closest(".stale")) afterOutbox(event, () => location.assign(link.href));
}

function showNotice() {
  document.getElementById("unsent")?.remove();
  const [first] = outbox.items;
  if (!first || !(outbox.slow || first.problem)) return;
  const link = Object.assign(document.createElement("a"), { id: "unsent", href: first.game });
  Object.assign(link, { className: "notice", textContent: `${unsent()}. Back to the game` });
  document.querySelector(".page-head")?.after(link);
}

document.addEventListener("submit", holdForm, true);
document.addEventListener("click", holdLink, true);
outbox.addEventListener("change", showNotice);
showNotice();

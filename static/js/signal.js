// Whether the server can be reached, and holding a link or a form back until it may go.

import { toast } from "./toast.js";

const FRESH = 3000; // for which an answer shows that there is a signal
const PATIENCE = 5000;

let lastHeard = null; // only a page that polls knows
let going = false;
const checks = [];

/** AbortSignal.timeout, which came with iOS 16. */
export function within(milliseconds) {
  const timer = new AbortController();
  setTimeout(() => timer.abort(), milliseconds);
  return timer.signal;
}

/** form.requestSubmit, which did too. */
export function submit(form, button) {
  const pressed = button ?? form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  pressed.click();
  if (!button) pressed.remove();
}

export function heard(answered) {
  lastHeard = answered ? performance.now() : -Infinity;
}

/** `check(link or form)` gives nothing, or a promise of why it cannot go. An empty reason lets it. */
export function holdBack(check) {
  checks.unshift(check);
}

async function hold(event, control, leaving, proceed) {
  const waits = going ? [] : checks.map((check) => check(leaving)).filter(Boolean);
  if (!waits.length) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  control?.setAttribute("aria-busy", "true");
  const reason = (await Promise.all(waits)).find(Boolean);
  control?.removeAttribute("aria-busy");
  if (reason) return toast(reason);
  going = true;
  proceed();
  going = false;
}

// With no signal, leaving the page would open the browser's own error page in its place.
holdBack((leaving) => {
  if (leaving.matches("[hx-post]")) return; // it stays on the page
  if (navigator.onLine && (lastHeard === null || performance.now() - lastHeard < FRESH)) return;
  const answered = fetch("/healthz", { signal: within(PATIENCE) }).then((reply) => reply.text());
  const otherwise = async () => ((await isKept(leaving.pathname)) ? "" : gettext("That needs a signal. Try it again when there is one."));
  return answered.then(() => "", otherwise);
});

/** Whether the service worker can open this address by itself. */
async function isKept(path) {
  const kept = path && navigator.serviceWorker?.controller && (await caches.match("/last-game"));
  return Boolean(kept && kept.headers.get("Pubgames-Game").startsWith(path));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.closest("dialog")) return; // its script sees to it
  hold(event, submitter, form, () => form.isConnected && submit(form, submitter));
}, true);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.closest(".stale")) return;
  hold(event, link, link, () => (link.isConnected ? link.click() : location.assign(link.href)));
}, true);

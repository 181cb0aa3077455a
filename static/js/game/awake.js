// Keep the screen on during a game. A browser drops the lock whenever the page is hidden.

function stayAwake() {
  // It may say no, on a low battery for one.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake, { once: true }); // Safari wants a tap first
stayAwake();

// One tap, one effect: a touch cannot act on a control that has only just appeared under it, or
// repeat the touch before it. Only what has `data-repeats` takes two in a row: a hand's die keys.
// This is no module, so that it is running before the page shows anything to touch.

(() => {
  const MOMENT = 350; // ms from a finger lifting, or a control appearing, until a touch is meant
  const DOUBLE_CLICK = 200;
  const REACH = 32; // px
  const LONGEST_LOAD = 30_000;
  const CONTROLS = "a, button, summary, label, input, select, textarea, [data-seat], [data-repeats]";

  let down = null; // the press under way. A click on iOS does not say what made it
  let previous = tapThatLedHere();
  let appeared = new Map(); // when each control first showed, by what it would do
  let answering = false; // what changes now is the page's answer to a tap

  function accidental({ touch, x, y, at }, target, clicks) {
    const control = target.closest?.(CONTROLS);
    const repeats = [control, previous?.control].every((node) => node?.hasAttribute("data-repeats"));
    const again = previous && !repeats && Math.hypot(x - previous.x, y - previous.y) < REACH;
    if (!touch) return again && clicks > 1 && at - previous.at < DOUBLE_CLICK;
    return (again && at - previous.at < MOMENT) || (control && at - appeared.get(meaning(control)) < MOMENT);
  }

  /** Controls that are never replaced sit in something with `data-for`, which says when they change. */
  function meaning(control) {
    const fields = control.form?.querySelectorAll("[type=hidden]:not([name=key], [name=version], [name^=csrf], [name=seen])");
    const own = () => [control.tagName, control.textContent, control.href, control.value, [...(fields ?? [])].map(({ value }) => value)];
    return control.closest("[data-for]")?.dataset.for ?? own().join();
  }

  function survey(unbidden) {
    const shown = [...document.querySelectorAll("a, button")].filter((node) => !node.closest("[hidden]"));
    const since = unbidden ? performance.now() : -Infinity;
    appeared = new Map(shown.map(meaning).map((name) => [name, appeared.get(name) ?? since]));
  }

  function answer() {
    answering = true;
    setTimeout(() => (answering = false));
  }

  function tapThatLedHere() {
    try {
      const { x, y, time } = JSON.parse(sessionStorage.getItem("pubgames:tap"));
      sessionStorage.removeItem("pubgames:tap");
      return Math.abs(Date.now() - time) < LONGEST_LOAD ? { x, y, at: performance.now() } : null;
    } catch {
      return null;
    }
  }

  function noteForNextPage() {
    try {
      const time = Date.now() - (performance.now() - previous.at);
      sessionStorage.setItem("pubgames:tap", JSON.stringify({ x: previous.x, y: previous.y, time }));
    } catch {
      // Nothing was tapped, or this browser stores nothing.
    }
  }

  const first = (type, action) => addEventListener(type, action, true);

  first("pointerdown", (event) => {
    down = { touch: event.pointerType !== "mouse", x: event.clientX, y: event.clientY, at: event.timeStamp };
    if (accidental(down, event.target, 0)) event.stopImmediatePropagation();
  });
  first("pointercancel", () => (down = null));
  first("keydown", () => {
    down = null;
    answer();
  });

  // A click with no press is a key, a script, or a label passing its own click on.
  first("click", (event) => {
    const press = down;
    down = null;
    if (press && accidental(press, event.target, event.detail)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    answer();
    if (!press) return;
    previous = { x: press.x, y: press.y, at: event.timeStamp, control: event.target.closest?.(CONTROLS) };
    noteForNextPage();
  });

  document.addEventListener("DOMContentLoaded", () => {
    if (previous && !previous.control) previous.at = performance.now();
    survey(false);
    const changes = { childList: true, subtree: true, attributeFilter: ["hidden", "data-for"] };
    new MutationObserver(() => survey(!answering)).observe(document.body, changes);
  });
})();

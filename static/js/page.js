// What every page needs.

import { read, write } from "./storage.js";
import { toast } from "./toast.js";

// htmx shows nothing of a request that fails.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => toast("That did not get through. Try it again."));
}

// The second half of a double tap can land on the next page, where something else is under the thumb.
const DOUBLE_TAP = 450;
const before = read("tap");
addEventListener("click", (event) => {
  const [x, y, at] = [event.clientX, event.clientY, Date.now()];
  const finger = event.detail > 1 || event.pointerType === "touch";
  if (finger && before && at - before.at < DOUBLE_TAP && Math.hypot(x - before.x, y - before.y) < 24) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("a, form button")) write("tap", { x, y, at });
}, true);

document.querySelector(".page .error")?.scrollIntoView({ block: "center" });

// What every page needs.

import { toast } from "./toast.js";

// htmx shows nothing of a request that fails.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => toast("That did not get through. Try it again."));
}

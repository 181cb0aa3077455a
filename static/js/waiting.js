// Asking the server to hold a poll until the club changes. One that does says "Preference-Applied".

export const LONGEST_WAIT = 25; // seconds
export const PATIENCE = 8000; // ms, beyond any wait

/** A poll that was out while the phone slept, or changed networks, may never be answered. */
export function whenAwake(askAfresh, signal) {
  document.addEventListener("visibilitychange", askAfresh, { signal });
  for (const event of ["online", "offline"]) addEventListener(event, askAfresh, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && askAfresh(), { signal });
}

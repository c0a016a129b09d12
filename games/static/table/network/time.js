/** A clock for running the server's times on. Unlike `performance.now()`, it counts sleep. */

const SHORTEST_SLEEP_MS = 2000;

let lead = Date.now() - performance.now();
let slept = 0;

/** In milliseconds. It never goes back. */
export function now() {
  const awake = performance.now();
  const gained = Date.now() - awake - lead;
  lead += gained;
  if (gained >= SHORTEST_SLEEP_MS) {
    slept += gained;
    setTimeout(() => dispatchEvent(new Event("woke")));
  }
  return awake + slept;
}

/** A device whose time is put forward seems to have slept, so ask the server again.
 * @param {() => void} heed */
export function onWaking(heed) {
  addEventListener("woke", heed);
}

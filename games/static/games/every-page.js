/** Keeps the device ready for a lost signal, and sends what has waited when one returns. */

import { changeShelf, passTo, shelf } from "../table/offline/storage.js";

const SETTLING_MS = 1000; // The page's own needs come first.
const RETRY_MS = 20_000;

const { worker = "", player } = document.getElementById("offline")?.dataset ?? {};

/** @param {object} preferences */
function keepPreferences(preferences) {
  const kept = shelf().preferences;
  const next = { ...kept, ...preferences };
  const sameKinds = JSON.stringify(next.new_game) === JSON.stringify(kept.new_game);
  changeShelf({ preferences: next, ...(!sameKinds && { askAfter: 0 }) });
}

// Only a page that has come from the server knows who is playing.
if (player !== undefined) {
  passTo(player);
  keepPreferences(JSON.parse(document.getElementById("preferences")?.textContent ?? "{}"));
  document.addEventListener("preferences", (event) => {
    keepPreferences(/** @type {CustomEvent} */ (event).detail);
  });
}

let turn = Promise.resolve();
let retry = 0;

function syncSoon() {
  clearTimeout(retry);
  turn = turn
    .then(async () => (await import("../table/offline/sync.js")).sync())
    .catch(() => {
      clearTimeout(retry);
      retry = setTimeout(syncSoon, RETRY_MS);
    });
}

function begin() {
  // Plain HTTP has no service workers, except on localhost, and a browser may forbid them.
  navigator.serviceWorker?.register(worker).catch(() => {});
  syncSoon();
  for (const event of ["online", "appinstalled", "offline:ended"]) addEventListener(event, syncSoon);
  document.addEventListener("visibilitychange", () => document.hidden || syncSoon());
}

// A members-only site names no worker to a visitor.
if (worker) addEventListener("load", () => setTimeout(begin, SETTLING_MS));

/**
 * Counts down to the player's midnight, then brings in the new dailies.
 *
 * The server says how long is left, and the time of day on the device is never read. A sleeping
 * device may stop the monotonic clock, so the server is asked again after any gap.
 */

import { gettext } from "../site/js/gettext.js";
import { toast } from "../site/js/toast.js";

const TICK_MS = 1000;
const GAP_MS = 5000;
const RETRY_MS = 5000;

const section = () => /** @type {HTMLElement} */ (document.getElementById("today"));

let deadline = performance.now() + Number(section().dataset.msLeft);
let lastTick = Date.now();
let lastAsked = -Infinity;
let outOfDate = false;

/** @param {number} ms */
function clock(ms) {
  const all = Math.ceil(ms / 1000);
  const [hours, minutes, seconds] = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** @param {HTMLElement} fresh */
function show(fresh) {
  const { day, state } = section().dataset;
  deadline = performance.now() + Number(fresh.dataset.msLeft);
  outOfDate = false;
  if (fresh.dataset.day !== day) toast(gettext("A new day’s deals are ready."));
  // Left alone when nothing has changed, so that nobody loses their place.
  if (fresh.dataset.day !== day || fresh.dataset.state !== state) section().replaceWith(fresh);
}

async function refresh() {
  lastAsked = performance.now();
  outOfDate = true;
  const html = await fetch(section().dataset.source ?? "")
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const fresh = template.content.getElementById("today");
  if (fresh) show(fresh);
}

function tick() {
  if (document.hidden) return;
  const left = Math.max(0, deadline - performance.now());
  outOfDate ||= left === 0 || Math.abs(Date.now() - lastTick) > GAP_MS;
  outOfDate ||= section().querySelector("[data-preparing]") !== null;
  lastTick = Date.now();
  if (outOfDate && performance.now() - lastAsked >= RETRY_MS) refresh();
  document.getElementById("countdown")?.replaceChildren(clock(left));
}

setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

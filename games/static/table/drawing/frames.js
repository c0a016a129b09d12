/** Work that can wait until a move is on the screen. */

const LONGEST_WAIT_MS = 100; // A covered window draws no frames.

/** @type {Set<() => void>} */
const waiting = new Set();
const painted = new MessageChannel();
let timer = 0;
let frame = 0;
let catchingUp = false;

/** Jobs run in order, and one that is already waiting runs once. @param {() => void} job */
export function afterPaint(job) {
  if (!waiting.size && !catchingUp) {
    frame = requestAnimationFrame(() => painted.port2.postMessage(null));
    timer = setTimeout(catchUp, LONGEST_WAIT_MS);
  }
  waiting.add(job);
  if (document.hidden) catchUp();
}

/** Run the waiting jobs now, and any that they add, as new input must find them done.
 * Whether there were any. */
export function catchUp() {
  if (catchingUp || !waiting.size) return false;
  catchingUp = true;
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  for (const job of waiting) {
    waiting.delete(job);
    try {
      job();
    } catch (error) {
      reportError(error); // The jobs behind it may be moves.
    }
  }
  catchingUp = false;
  return true;
}

painted.port1.onmessage = catchUp;
// A page that is being left may never paint again.
addEventListener("pagehide", () => void catchUp());
document.addEventListener("visibilitychange", catchUp);

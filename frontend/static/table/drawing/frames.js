/** Work that can wait until a move is on the screen. */

const LONGEST_WAIT_MS = 100; // A covered window draws no frames.

/** @type {Set<() => void>} */
const waiting = new Set();
const painted = new MessageChannel();
let timer = 0;
let frame = 0;

/** Jobs run in order, and one that is already waiting runs once. @param {() => void} job */
export function afterPaint(job) {
  if (!waiting.size) {
    frame = requestAnimationFrame(() => painted.port2.postMessage(null));
    timer = setTimeout(catchUp, LONGEST_WAIT_MS);
  }
  waiting.add(job);
  if (document.hidden) catchUp();
}

function catchUp() {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const jobs = [...waiting];
  waiting.clear();
  for (const job of jobs) {
    try {
      job();
    } catch (error) {
      reportError(error); // The jobs behind it may be moves.
    }
  }
}

painted.port1.onmessage = catchUp;
// A page that is being left may never paint again.
addEventListener("beforeunload", catchUp);
document.addEventListener("visibilitychange", catchUp);

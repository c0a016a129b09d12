/** A passing message, which screen readers speak too. */

const SHOWN_MS = 4000;
let timer = 0;

/**
 * @param {string} message
 * @param {number} shownMs Infinity keeps it until the next one.
 */
export function toast(message, shownMs = SHOWN_MS) {
  const box = document.getElementById("toast");
  if (!box) return;
  box.textContent = message;
  clearTimeout(timer);
  if (shownMs < Infinity) timer = window.setTimeout(() => box.replaceChildren(), shownMs);
}

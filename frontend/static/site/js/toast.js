/** A passing message, which screen readers speak too. */

const SHOWN_MS = 4000;
let timer = 0;

/** @param {string} message */
export function toast(message) {
  const box = document.getElementById("toast");
  if (!box) return;
  box.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => box.replaceChildren(), SHOWN_MS);
}

/** A passing message, which screen readers speak too. */

const SHOWN_MS = 4000;
const box = document.getElementById("toast");
let timer = 0;

document.addEventListener("close", () => box && document.body.append(box), { capture: true });

/**
 * @param {string} message
 * @param {number} shownMs Infinity keeps it until the next one.
 */
export function toast(message, shownMs = SHOWN_MS) {
  if (!box) return;
  // Outside a modal dialog it would be dimmed, and not spoken.
  const host = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (box.parentElement !== host) host.append(box);
  box.textContent = message;
  clearTimeout(timer);
  if (shownMs < Infinity) timer = window.setTimeout(() => box.replaceChildren(), shownMs);
}

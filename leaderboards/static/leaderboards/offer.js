/** Declining the offer of a reminder, which arrives with the result. */

import { api } from "../site/js/api.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-decline]");
  if (!(button instanceof HTMLElement) || !button.dataset.decline) return;
  const offer = /** @type {HTMLElement} */ (button.parentElement);
  offer.hidden = true;
  api("POST", button.dataset.decline).catch(() => (offer.hidden = false));
});

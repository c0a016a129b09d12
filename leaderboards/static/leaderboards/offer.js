/** Declining the offer of a reminder, which arrives with the result. */

import { api } from "../site/js/api.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.decline) return;
  const offer = /** @type {HTMLElement} */ (target.parentElement);
  offer.hidden = true;
  api("POST", target.dataset.decline).catch(() => (offer.hidden = false));
});

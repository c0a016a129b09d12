/** Gives htmx's requests the CSRF token. */

import { csrfToken } from "./api.js";

document.addEventListener("htmx:configRequest", (event) => {
  /** @type {CustomEvent} */ (event).detail.headers["X-CSRFToken"] = csrfToken();
});

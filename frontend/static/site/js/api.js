/** The JSON API, as the pages call it. */

import { gettext } from "./gettext.js";

export class ApiError extends Error {
  /**
   * @param {string} message A sentence for the player.
   * @param {string} code The API's code, or "offline" when no answer came.
   * @param {number} status
   */
  constructor(message, code, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Read afresh each time, since signing in on another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} url
 * @param {unknown} [body]
 * @returns {Promise<any>} The answer. Rejects with an ApiError.
 */
export async function api(method, url, body) {
  const text = body === undefined ? null : JSON.stringify(body);
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: text,
    // A write outlives the page that made it, but browsers refuse that to a long one.
    keepalive: method !== "GET" && (text?.length ?? 0) < 16_000,
  }).catch(() => {
    throw new ApiError(gettext("The club cannot be reached. Check your connection."), "offline", 0);
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const message = answer?.message ?? gettext("Something went wrong. Please try again.");
  throw new ApiError(message, answer?.code ?? "error", response.status);
}

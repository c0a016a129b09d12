/** The reasons for a lost socket that trying again cannot mend. */

import { ApiError, api } from "../../site/js/api.js";

const SIGNED_OUT = "You are no longer signed in as this game’s player. The game is saved.";

/** @type {Record<number, string>} */
const BY_CLOSE_CODE = {
  4403: SIGNED_OUT,
  4410: "This deal’s day passed before it was started. A new daily is waiting.",
  4429: "You have too many tables open. Close one, then reload this page.",
};

/**
 * Why the game cannot go on here, or null if it may.
 * @param {string} gameId @param {number} code @param {number} failures In a row.
 */
export async function finalReason(gameId, code, failures) {
  if (code in BY_CLOSE_CODE) return BY_CLOSE_CODE[code];
  if (failures % 3 !== 2) return null;
  // To a script, a refused handshake looks like a fault of the network. The API tells them apart.
  const tooSlow = new Promise((resolve) => setTimeout(resolve, 3000));
  const error = await Promise.race([api("GET", `/api/games/${gameId}`), tooSlow]).catch((e) => e);
  return error instanceof ApiError && error.code === "not_found" ? SIGNED_OUT : null;
}

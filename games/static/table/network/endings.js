/** Why a game's socket was lost, as far as the page can tell. */

import { ApiError, api } from "../../site/js/api.js";
import { gettext } from "../../site/js/gettext.js";

const SIGNED_OUT = gettext("You are no longer signed in as this game’s player. The game is saved.");
const PATIENCE_MS = 3000;

/** The reasons that trying again cannot mend. @type {Record<number, string>} */
const BY_CLOSE_CODE = {
  4403: SIGNED_OUT,
  4410: gettext("This deal’s day passed before it was started. A new daily is waiting."),
  4429: gettext("You have too many tables open. Close one, then reload this page."),
};

/**
 * `final` is why the game cannot go on here; `siteAnswers`, that plain requests get through.
 * @param {string} gameId @param {number} code @param {number} failures In a row.
 * @returns {Promise<{final?: string, siteAnswers?: boolean}>}
 */
export async function diagnose(gameId, code, failures) {
  if (code in BY_CLOSE_CODE) return { final: BY_CLOSE_CODE[code] };
  if (failures < 2) return {};
  // To a script, a refused handshake looks like a fault of the network. The API tells them apart.
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  try {
    return { siteAnswers: Boolean(await Promise.race([api("GET", `/api/games/${gameId}`), tooSlow])) };
  } catch (error) {
    return error instanceof ApiError && error.code === "not_found" ? { final: SIGNED_OUT } : {};
  }
}

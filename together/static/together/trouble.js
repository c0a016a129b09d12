/** Why a race's or a watcher's socket will not open, as far as the page can tell. */

import { gettext } from "../site/js/gettext.js";

/** @typedef {"refused" | "blocked" | "offline" | null} Trouble Null until it is worth a word. */

const FORBIDDEN = 4403;
const PATIENCE_MS = 3000;

/** @param {Trouble} trouble */
export function inWords(trouble) {
  if (trouble === "offline") return gettext("No connection. Trying again…");
  if (trouble !== "blocked") return "";
  return gettext(
    "The site answers, but the WebSocket that keeps this page live does not get through. A proxy, firewall or VPN may be dropping it. Try another network, or tell whoever runs this site.",
  );
}

/**
 * To a script, a refused handshake looks like a fault of the network. A request tells them apart.
 * @param {string} url Open to just those whom the socket lets in.
 * @returns {(code: number, failures: number) => Promise<Trouble>}
 */
export function diagnoser(url) {
  let answeredBefore = false;
  return async (code, failures) => {
    if (code === FORBIDDEN) return "refused";
    if (failures < 2) {
      answeredBefore = false;
      return null;
    }
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetch(url, { cache: "no-store", signal }).catch(() => null);
    if (answer?.redirected || [401, 403, 404].includes(answer?.status ?? 0)) return "refused";
    // Once may be a server that has just come back. Twice, a socket has failed in between.
    const blocked = answeredBefore && answer?.ok;
    answeredBefore = answer?.ok ?? false;
    return blocked ? "blocked" : "offline";
  };
}

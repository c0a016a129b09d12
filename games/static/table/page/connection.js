/** What the table is waiting for, when that takes long enough to notice. */

/** @import {Session} from "../state/session.js" */
/** @import {Notices} from "./notices.js" */
import { find, setText } from "../drawing/elements.js";
import { facesAwaited } from "../solitaires/common.js";
import { openDialog } from "./dialogs.js";

const WORTH_A_WORD_MS = 1000;
const BLOCKED =
  "The site answers, but the WebSocket that carries your moves does not get through. A proxy, " +
  "firewall or VPN may be dropping it. Try another network, or tell whoever runs this site.";
const KEPT = "Your last moves are kept on this device, and are sent when you open the game again.";

/** @param {Session} session */
function holdUp({ trouble, view, unsure, settled }) {
  const needsCard = view && facesAwaited(view) > 0;
  if (trouble === "blocked") return "Connection blocked";
  if (trouble === "busy") return "Server busy. Moves are kept.";
  if (!trouble) return needsCard ? "Waiting for the card…" : settled ? "" : "Saving…";
  if (needsCard) return "Reconnecting to show the card…";
  if (!view) return "Connecting…";
  return unsure || !view.cards_left ? "Reconnecting to save…" : "Reconnecting… Play on.";
}

/** @param {Session} session @param {Notices} notices */
export function watchConnection(session, notices) {
  const badge = find("#connection");
  let timer = 0;
  let closed = false;

  function forgetDelay() {
    clearTimeout(timer);
    timer = 0;
  }

  function update() {
    const words = closed ? "" : holdUp(session);
    if (!words) forgetDelay();
    if (!words || badge.textContent) setText(badge, words);
    else timer ||= setTimeout(() => setText(badge, holdUp(session)), WORTH_A_WORD_MS);
  }

  session.on("change", ({ command }) => {
    if (!command && !session.trouble) forgetDelay(); // A slow link that answers is not stuck.
    update();
  });
  session.on("trouble", (trouble) => {
    update();
    if (trouble === "blocked") notices.show(BLOCKED, { title: "No connection.", stays: true });
    else notices.withdraw(BLOCKED);
  });
  session.on("closed", (why) => {
    closed = true;
    update();
    setText(find("#closed-why"), session.settled || session.atRisk ? why : `${why} ${KEPT}`);
    find("#board").inert = true;
    openDialog("closed");
  });
  addEventListener("beforeunload", (event) => {
    if (badge.textContent && session.atRisk) event.preventDefault();
  });
}

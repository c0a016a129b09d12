/** What the table is waiting for, when that takes long enough to notice. */

/** @import {Session} from "../state/session.js" */
/** @import {Notices} from "./notices.js" */
import { gettext } from "../../site/js/gettext.js";
import { find, setText } from "../drawing/elements.js";
import { facesAwaited } from "../solitaires/common.js";
import { openDialog } from "./dialogs.js";

const WORTH_A_WORD_MS = 1000;
const BLOCKED = gettext(
  "The site answers, but the WebSocket that carries your moves does not get through. A proxy, firewall or VPN may be dropping it. Try another network, or tell whoever runs this site.",
);
const KEPT = gettext("Your last moves are kept on this device, and are sent when you are back.");
const WORTH_A_NOTE_MS = 4000;
const RANKED_NEEDS = gettext(
  "A ranked game needs the server to turn up new cards, and its clock runs on. Play the cards you can see: your moves are kept, and sent when the signal returns.",
);
const CASUAL_NEEDS = gettext(
  "This game needs the server to turn up new cards. Your moves are kept, and sent when the signal returns.",
);

/** @param {Session} session */
function holdUp({ trouble, view, unsure, settled }) {
  const needsCard = view && facesAwaited(view) > 0;
  if (trouble === "blocked") return gettext("Connection blocked");
  if (trouble === "busy") return gettext("Server busy. Moves are kept.");
  if (!trouble && needsCard) return gettext("Waiting for the card…");
  if (!trouble) return settled ? "" : gettext("Saving…");
  if (needsCard) return gettext("Reconnecting to show the card…");
  if (!view) return gettext("Connecting…");
  return unsure || !view.cards_left
    ? gettext("Reconnecting to save…")
    : gettext("Reconnecting… Play on.");
}

/** @param {Session} session @param {Notices} notices */
export function watchConnection(session, notices) {
  const badge = find("#connection");
  let timer = 0;
  let closed = false;
  let explaining = 0;

  /** Once for each loss of the signal, when no other note is being read. */
  function explain() {
    const { view } = session;
    if (view?.status !== "playing" || find("#note").hasChildNodes()) return;
    clearInterval(explaining);
    const details = { title: gettext("No connection."), stays: true };
    if (view.mode !== "casual") return notices.show(RANKED_NEEDS, details);
    const leave = { [gettext("Play offline")]: () => location.assign("/offline/") };
    const offers = navigator.serviceWorker?.controller ? leave : {};
    notices.show(CASUAL_NEEDS, { ...details, offers });
  }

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
    if (trouble === "blocked")
      notices.show(BLOCKED, { title: gettext("No connection."), stays: true });
    else notices.withdraw(BLOCKED);
  });
  session.on("trouble", (trouble) => {
    clearInterval(explaining);
    if (trouble === "offline") explaining = setInterval(explain, WORTH_A_NOTE_MS);
    else for (const text of [RANKED_NEEDS, CASUAL_NEEDS]) notices.withdraw(text);
  });
  session.on("closed", (why) => {
    closed = true;
    clearInterval(explaining);
    update();
    setText(find("#closed-why"), session.settled || session.atRisk ? why : `${why} ${KEPT}`);
    find("#board").inert = true;
    openDialog("closed");
  });
  addEventListener("beforeunload", (event) => {
    if (badge.textContent && session.atRisk) event.preventDefault();
  });
}

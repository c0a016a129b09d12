/** Each change, spoken and sounded. */

/** @import {Change, Session} from "../state/session.js" */
/** @import {Chain} from "./chain.js" */
/** @import {Notices} from "./notices.js" */
import { gettext } from "../../site/js/gettext.js";
import { DRAW } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { sound } from "./sound.js";
import { moveInWords, sentence, tableInWords, uncovered } from "./words.js";

const DONE = {
  undo: gettext("Undone."),
  restart: gettext("Restarted."),
  pause: gettext("Paused."),
  resume: gettext("Resumed."),
  resign: "",
  move: "",
};

/** @param {Session} session @param {Notices} notices @param {Chain} chain */
export function commentate(session, notices, chain) {
  session.on("change", (change) => {
    const { view, previous, command } = change;
    notices.say(() => describe(change).join(" ").trim());
    if (!command || !previous) return;
    if (view.cards_left >= previous.cards_left) return sound("card");
    sound("gain", Math.max(0, chain.length - 1));
    if (chain.words && view.status === "playing") notices.say(sentence(chain.words));
  });
  session.on("refused", (why) => notices.refuse(why));
}

/** @param {Change} change */
function describe({ view, previous, command, jumped }) {
  if (view.status !== "playing" || command?.source === "finish") return [];
  if (!previous || jumped)
    return [
      jumped ? gettext("The table has changed.") : "",
      view.paused ? DONE.pause : tableInWords(view),
    ];
  if (!command?.move)
    return [command ? DONE[command.type] : "", ...uncovered(previous, view, null)];
  const landed = command.move === DRAW ? null : rulesOf(view).destination(command.move);
  return [sentence(moveInWords(previous, command.move)), ...uncovered(previous, view, landed)];
}

/** Another player's table, live and read-only. */

/** @import {View} from "../table/types.js" */
import { gettext } from "../site/js/gettext.js";
import { preferences } from "../site/js/preferences.js";
import { Board } from "../table/drawing/board.js";
import { find, setAttribute, setText } from "../table/drawing/elements.js";
import { Link } from "../table/network/link.js";
import { now } from "../table/network/time.js";
import { clock, tableInWords } from "../table/page/words.js";
import { diagnoser, inWords } from "./trouble.js";

const board = new Board(find("#board"), { leftHand: preferences.left_hand, largeIndex: preferences.large_index });
/** @type {{view: View, at: number} | null} */
let latest = null;

/** @param {string} state @param {string} [why] Given when there is no more to see. */
function tell(state, why = "") {
  setText(find("#state"), state);
  setText(find("#why"), why);
  find("#after").hidden = !why;
}

/** @param {string} words */
function warn(words) {
  setText(find("#trouble"), words);
  find("#trouble").hidden = !words;
}

/** @param {View} view */
function show(view) {
  latest = { view, at: now() };
  warn("");
  board.show(view);
  setAttribute(board.element, "aria-label", tableInWords(view));
  setText(find("#cards-left"), String(view.cards_left));
  setText(find("#total"), String(view.total));
  if (view.status === "won") tell(gettext("Won"), gettext("Won in %(total)s.", { total: view.total }));
  else if (view.status === "resigned") tell(gettext("Ended"), gettext("This game has ended."));
  else tell(view.paused ? gettext("Paused") : view.away ? gettext("Away") : gettext("Live"));
  tick();
}

function tick() {
  if (!latest) return;
  const { view, at } = latest;
  const running = view.status === "playing" && !view.paused && !view.away;
  setText(find("#time"), clock(view.elapsed_ms + (running ? now() - at : 0)));
}

const diagnose = diagnoser(location.pathname);
const link = new Link(`/ws/watch/${find("#watch").dataset.game}/`, {
  heard: (/** @type {any} */ message) => message.type === "state" && show(message.view),
  async lost(code, failures) {
    const trouble = await diagnose(code, failures);
    const again = trouble !== "refused";
    warn(inWords(trouble));
    if (trouble === "blocked") tell(gettext("Connection blocked"));
    else if (again) tell(gettext("Reconnecting"));
    else tell(gettext("Closed"), gettext("This game is no longer open to you."));
    if (!again) latest = null;
    return again;
  },
});
link.open();
setInterval(tick, 250);

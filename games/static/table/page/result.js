/** The end of a game: the celebration, the result panel, and what the server now adds to it. */

/** @import {View} from "../types.js" */
/** @import {Parts} from "../table.js" */
import { gettext, ngettext } from "../../site/js/gettext.js";
import { celebrate } from "../drawing/celebration.js";
import { find, findAll, setText } from "../drawing/elements.js";
import { openDialog } from "./dialogs.js";
import { sound } from "./sound.js";
import { showFigures } from "./status.js";
import { againstPar, clock, sentence } from "./words.js";

/** @param {Parts} parts */
export function awaitResult({ session, board, notices }) {
  session.on("change", async ({ view, previous }) => {
    if (view.status === "playing" || (previous && previous.status !== "playing")) return;
    fillIn(view);
    loadStanding();
    notices.clear();
    const figures = { total: view.total, time: clock(view.elapsed_ms) };
    notices.say(sentence(headline(view)));
    notices.say(sentence(verdict(view)));
    notices.say(gettext("Total %(total)s, time %(time)s.", figures));
    if (previous) refreshFromServer();
    if (previous && isOwnWin(view)) {
      sound("win");
      await celebrate(board);
    }
    openDialog("result");
  });
}

/** @param {View} view */
const isOwnWin = (view) => view.status === "won" && !view.solution_shown;

/** @param {View} view */
function headline(view) {
  if (find("#result").hasAttribute("data-struck")) return gettext("Struck by an admin");
  if (view.status !== "won") return gettext("Resigned");
  return isOwnWin(view) ? gettext("You won") : gettext("Solution shown");
}

/** @param {View} view */
function verdict({ status, total, par, cards_left, solution_shown }) {
  if (status !== "won") return ngettext("%(count)s card left", "%(count)s cards left", cards_left);
  if (solution_shown) return gettext("It does not count as a win");
  const pro = Number(find("#result").dataset.pro);
  if (pro) return againstPro(total, pro);
  return par ? againstPar(total, par) : gettext("Every card cleared");
}

/** @param {number} total @param {number} pro */
function againstPro(total, pro) {
  if (total === pro) return gettext("Level with the pro");
  return total < pro
    ? ngettext("You beat the pro by %(count)s", "You beat the pro by %(count)s", pro - total)
    : ngettext("%(count)s behind the pro", "%(count)s behind the pro", total - pro);
}

/** @param {View} view */
function fillIn(view) {
  const panel = find("#result");
  panel.dataset.status = isOwnWin(view) ? "won" : "resigned";
  setText(find("#result-title"), headline(view));
  setText(find("#result-verdict"), verdict(view));
  showFigures(view, findAll("[data-figure]", panel));
}

/** A page or fragment of our own, or null. @param {string} url */
async function load(url) {
  const response = await fetch(url).catch(() => null);
  return response?.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

async function loadStanding() {
  const slot = findAll("#standing").at(0);
  if (!slot?.dataset.url) return;
  const fragment = await load(slot.dataset.url);
  slot.replaceChildren(...(fragment?.body.childNodes ?? []));
}

/** Elements marked data-refresh, such as the statistics, are taken anew from the page. */
async function refreshFromServer() {
  const page = await load(location.pathname);
  for (const stale of findAll("[data-refresh]")) {
    const fresh = page?.getElementById(stale.id);
    if (fresh) stale.replaceChildren(...fresh.childNodes);
  }
}

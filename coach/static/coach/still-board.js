/** A board that is only looked at, drawn as the player likes it and described for a screen reader. */

/** @import {View} from "../table/types.js" */
import { cardName } from "../cards/cards.js";
import { gettext, ngettext } from "../site/js/gettext.js";
import { preferences } from "../site/js/preferences.js";
import { Board } from "../table/drawing/board.js";
import { rulesOf } from "../table/solitaires/index.js";

/** @param {HTMLElement} element */
export function stillBoard(element) {
  const board = new Board(element, { leftHand: preferences.left_hand, largeIndex: preferences.large_index });
  board.addEventListener("scene", () => board.view && element.setAttribute("aria-label", describe(board.view)));
  return board;
}

/** @param {View} view */
function describe(view) {
  const places = rulesOf(view).places(view).map(({ name, cards, down, shown }) => {
    const inSight = cards.slice(down).slice(-Math.max(1, shown)).map(cardName);
    const hidden = down ? [ngettext("%(count)s face down", "%(count)s face down", down)] : [];
    const held = [...hidden, ...inSight].join(", ");
    return held ? gettext("%(place)s: %(cards)s.", { place: name, cards: held }) : gettext("%(place)s: empty.", { place: name });
  });
  return gettext("The table. %(places)s", { places: places.join(" ") });
}

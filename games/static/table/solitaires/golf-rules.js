/** Golf, as engine/_golf.py has it. */

/** @import {Rules, View} from "../types.js" */
import { ACE, HIDDEN, KING, RANKS, rank } from "../../cards/cards.js";
import { gettext, pgettext } from "../../site/js/gettext.js";
import { DRAW, WASTE, drawCards, pileId, stockPlace } from "./common.js";

/** @param {View} view @param {number} one @param {number} other */
function joins(view, one, other) {
  const gap = Math.abs(one - other);
  return gap === 1 || (Boolean(view.rules.wrap) && gap === KING - ACE);
}

/** @param {View} view */
const topCard = (view) => view.waste[view.waste.length - 1];

/** @param {View} view */
function whatFits(view) {
  const top = topCard(view);
  const [one, other] = [...RANKS].map(rank).filter((each) => joins(view, each, rank(top)));
  return { code: other ? "needs_either_rank" : "needs_rank", card: top, one, other };
}

/** @type {Rules["refusal"]} */
function refusal(view, move) {
  if (move === DRAW) return view.stock ? null : { code: "deck_empty" };
  const column = view.piles.find((cards) => cards.includes(move));
  if (!column) return { code: "not_in_column" };
  if (column.at(-1) !== move) return { code: "not_free", card: move };
  const top = topCard(view);
  return top !== HIDDEN && joins(view, rank(move), rank(top)) ? null : whatFits(view);
}

/** @type {Rules} */
export const golfRules = {
  places: (view) => [
    ...view.piles.map((cards, index) => {
      return {
        id: pileId(index),
        name: gettext("column %(number)s", { number: index + 1 }),
        cards,
        down: 0,
        shown: cards.length,
      };
    }),
    stockPlace(view, pgettext("Golf’s stock", "deck")),
    { id: WASTE, name: pgettext("Golf’s waste", "pile"), cards: view.waste, down: 0, shown: 1 },
  ],
  refusal,
  play(view, move) {
    if (move === DRAW) return drawCards(view, 1);
    const piles = view.piles.map((column) => column.filter((card) => card !== move));
    return { ...view, piles, waste: [...view.waste, move], cards_left: view.cards_left - 1 };
  },
  movesOf: (view, card) => (refusal(view, card) ? [] : [card]),
  whyStill: (view, card) => (card !== topCard(view) && refusal(view, card)) || whatFits(view),
  moveTo: (card, place) => (place === WASTE ? card : null),
  destination: () => WASTE,
  safeMove: () => null,
  finish: () => null, // The last chain is the best part of the game, so it is left to the player.
  key: (view) => `${view.piles.map(({ length }) => length)}/${view.stock}/${rank(topCard(view))}`,
  doubleClickIsOneTap: false, // Two cards of one column are often played in a row.
};

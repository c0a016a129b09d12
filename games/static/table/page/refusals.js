/** The sentence for each reason that the browser's rules give, by engine/_refusals.py's codes. */

/** @import {Reason} from "../types.js" */
import { aRank, cardName, rankName } from "../../cards/cards.js";
import { gettext } from "../../site/js/gettext.js";

/** @type {Record<string, (names: Record<string, string>) => string>} */
const SENTENCES = {
  deck_empty: () => gettext("The deck is empty."),
  not_in_column: () => gettext("That card is not in a column."),
  not_free: (names) => gettext("The %(card)s is covered: only the free card plays.", names),
  needs_rank: (names) => gettext("Only %(one)s goes on the %(card)s.", names),
  needs_either_rank: (names) => gettext("Only %(one)s or %(other)s goes on the %(card)s.", names),
  nothing_to_draw: () => gettext("The stock and the waste are both empty."),
  last_pass: () => gettext("That was the last pass: the waste cannot be turned over again."),
  under_waste: () => gettext("Only the top card of the waste plays."),
  under_foundation: () => gettext("Only the top card of a foundation can come back."),
  not_face_up: () => gettext("That card is not face up."),
  already_home: (names) => gettext("The %(card)s is home already.", names),
  already_there: (names) => gettext("The %(card)s is on that pile already.", names),
  one_at_a_time: (names) => gettext("The %(card)s is covered: cards go home one at a time.", names),
  needs_card: (names) => gettext("That foundation needs the %(card)s next.", names),
  needs_king: () => gettext("Only a king can fill an empty pile."),
  on_an_ace: () => gettext("Nothing can be built on an ace."),
  needs_black: (names) => gettext("Only a black %(rank)s goes on the %(card)s.", names),
  needs_red: (names) => gettext("Only a red %(rank)s goes on the %(card)s.", names),
  // A tap on a card that has no move, which the engine is never asked about.
  no_space: (names) => gettext("The %(card)s has nowhere to go: it needs an empty pile.", names),
  no_black: (names) =>
    gettext("The %(card)s has nowhere to go: it needs a free black %(rank)s.", names),
  no_red: (names) =>
    gettext("The %(card)s has nowhere to go: it needs a free red %(rank)s.", names),
};

/** @param {Reason} reason */
export function reasonInWords({ code, card, rank, one, other }) {
  return SENTENCES[code]({
    ...(card && { card: cardName(card) }),
    ...(rank && { rank: rankName(rank) }),
    ...(one && { one: aRank(one) }),
    ...(other && { other: aRank(other) }),
  });
}

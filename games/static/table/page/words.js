/** The game in words, for the eye and for screen readers. */

/** @import {Place, View} from "../types.js" */
import { HIDDEN, cardName } from "../../cards/cards.js";
import { gettext, ngettext, pgettext } from "../../site/js/gettext.js";
import { STOCK, movedCard } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Words that are spoken by themselves. @param {string} words */
export const sentence = (words) => capital(pgettext("ends a sentence", "%(words)s.", { words }));

/** A button's label, with any penalty that it will add. @param {string} label @param {number} cost */
export const priced = (label, cost) => (cost ? `${label} (+${cost})` : label);

/** Such as 3:07 or 1:03:07. @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Such as "3 over par". @param {number} total @param {number} par */
export function againstPar(total, par) {
  if (total === par) return gettext("Level with par");
  return total > par
    ? ngettext("%(count)s over par", "%(count)s over par", total - par)
    : ngettext("%(count)s under par", "%(count)s under par", par - total);
}

/** @param {Place} place */
export function placeLabel({ id, name: place, down }) {
  if (!down || id === STOCK) return capital(place);
  return capital(
    ngettext("%(place)s, %(count)s face down", "%(place)s, %(count)s face down", down, { place }),
  );
}

/** @param {Place} place @param {number} depth */
export function cardLabel({ id, name: place, cards }, depth) {
  if (id === STOCK) return drawLabel(place, cards.length);
  const card = cards.at(-1 - depth);
  if (!card) return capital(gettext("%(place)s, empty", { place }));
  const names = { card: cardName(card), place };
  if (!depth) return capital(gettext("%(card)s, %(place)s", names));
  return capital(
    ngettext(
      "%(card)s, %(place)s, under %(count)s card",
      "%(card)s, %(place)s, under %(count)s cards",
      depth,
      names,
    ),
  );
}

/** @param {string} place @param {number} left */
function drawLabel(place, left) {
  if (!left) return gettext("Draw: no cards in the %(place)s", { place });
  return ngettext(
    "Draw: %(count)s card in the %(place)s",
    "Draw: %(count)s cards in the %(place)s",
    left,
    { place },
  );
}

/** Such as "seven of hearts to pile 3". @param {View} view @param {string} move */
export function moveInWords(view, move) {
  const [rules, card] = [rulesOf(view), movedCard(move)];
  if (!card) {
    return view.stock ? pgettext("a move", "draw") : pgettext("a move", "turn the waste over");
  }
  const to = rules.destination(move);
  const place = rules.places(view).find(({ id }) => id === to)?.name ?? "";
  const names = { card: cardName(card), place };
  return /\d$/.test(to)
    ? pgettext("a move to a numbered pile", "%(card)s to %(place)s", names)
    : pgettext("a move to a foundation, or Golf’s waste", "%(card)s to the %(place)s", names);
}

/** Its top card, or how many the stock has. @param {Place} place */
function topInWords({ id, name: place, cards }) {
  const card = cards.at(-1);
  if (id !== STOCK && !card) return capital(gettext("%(place)s: empty.", { place }));
  const top = card && id !== STOCK ? cardName(card) : cards.length;
  // Translators: The top is a card's name, or how many cards the stock has.
  return capital(gettext("%(place)s: %(top)s.", { place, top }));
}

/** What is now on top of each place where that has changed, but for a card just played there.
 * @param {View} previous @param {View} view @param {string | null} skipped A place. */
export function uncovered(previous, view, skipped) {
  const before = rulesOf(view).places(previous);
  return rulesOf(view)
    .places(view)
    .filter(({ id, cards }, at) => {
      const [top, was] = [cards.at(-1), before[at].cards];
      if (id === STOCK) return cards.length !== was.length;
      return id !== skipped && top !== was.at(-1) && top !== HIDDEN;
    })
    .map(topInWords);
}

/** The top of every place, and the count so far. @param {View} view */
export function tableInWords(view) {
  const { cards_left, total, par } = view;
  return [
    ...rulesOf(view).places(view).map(topInWords),
    ngettext("%(count)s card to go.", "%(count)s cards to go.", cards_left),
    par
      ? gettext("Total %(total)s, par %(par)s.", { total, par })
      : gettext("Total %(total)s.", { total }),
  ].join(" ");
}

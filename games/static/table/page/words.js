/** The game in words, for the eye and for screen readers. */

/** @import {Place, View} from "../types.js" */
import { HIDDEN, cardName } from "../../cards/cards.js";
import { STOCK, movedCard } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A button's label, with any penalty that it will add. @param {string} label @param {number} cost */
export const priced = (label, cost) => (cost ? `${label} (+${cost})` : label);

/** @param {string[]} choices */
export const inWords = (choices) => choices.join(", ").replace(/, (?=[^,]*$)/, " or ");

/** Such as 3:07 or 1:03:07. @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Such as "3 over par". @param {number} total @param {number} par */
export function againstPar(total, par) {
  if (total === par) return "level with par";
  return `${Math.abs(total - par)} ${total > par ? "over" : "under"} par`;
}

/** @param {Place} place */
export function placeLabel({ id, name, down }) {
  return capital(name) + (down && id !== STOCK ? `, ${down} face down` : "");
}

/** @param {Place} place @param {number} depth */
export function cardLabel({ id, name, cards }, depth) {
  const card = cards.at(-1 - depth);
  if (id === STOCK)
    return `Draw: ${card ? counted(cards.length, "card") : "no cards"} in the ${name}`;
  if (!card) return `${capital(name)}, empty`;
  return `${capital(cardName(card))}, ${name}${depth ? `, under ${counted(depth, "card")}` : ""}`;
}

/** Such as "seven of hearts to pile 3". @param {View} view @param {string} move */
export function moveInWords(view, move) {
  const [rules, card] = [rulesOf(view), movedCard(move)];
  if (!card) return view.stock ? "draw" : "turn the waste over";
  const place = rules.places(view).find(({ id }) => id === rules.destination(move));
  return `${cardName(card)} to ${/\d$/.test(place?.name ?? "") ? "" : "the "}${place?.name}`;
}

/** What is now on top of each place where that has changed, but for a card just played there.
 * @param {View} previous @param {View} view @param {string | null} skipped A place. */
export function uncovered(previous, view, skipped) {
  const before = rulesOf(view).places(previous);
  return rulesOf(view)
    .places(view)
    .flatMap(({ id, name, cards }, at) => {
      const [top, was] = [cards.at(-1), before[at].cards];
      if (id === STOCK)
        return cards.length === was.length ? [] : [`${capital(name)}: ${cards.length}.`];
      if (id === skipped || top === was.at(-1) || top === HIDDEN) return [];
      return [`${capital(name)}: ${top ? cardName(top) : "empty"}.`];
    });
}

/** The top of every place, and the count so far. @param {View} view */
export function tableInWords(view) {
  const tops = rulesOf(view)
    .places(view)
    .map(({ id, name, cards }) => {
      const top = cards.at(-1);
      return `${capital(name)}: ${id === STOCK ? cards.length : top ? cardName(top) : "empty"}.`;
    });
  const par = view.par ? `, par ${view.par}` : "";
  return `${tops.join(" ")} ${counted(view.cards_left, "card")} to go. Total ${view.total}${par}.`;
}

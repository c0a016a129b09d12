/** Cards in the contract's notation, such as "7H": their names and their pictures. */

import { gettext } from "../site/js/gettext.js";

export const RANKS = "A23456789TJQK";
export const SUITS = [..."CDHS"];
export const HIDDEN = "??";
export const ACE = 1;
export const KING = 13;

// A name is translated whole. `frontend/extraction.py` puts each of them in the catalogues.
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const SVG = "http://www.w3.org/2000/svg";

/** From 1 for an ace to 13 for a king. @param {string} card */
export const rank = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suit = (card) => card[1];

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** @param {number} cardRank @param {string} cardSuit */
export const cardOf = (cardRank, cardSuit) => RANKS[cardRank - 1] + cardSuit;

/** @param {number} cardRank */
export const rankName = (cardRank) => gettext(RANK_NAMES[cardRank - 1]);

/** Such as "a seven" or "an eight". @param {number} cardRank */
export function aRank(cardRank) {
  const name = RANK_NAMES[cardRank - 1];
  return gettext(`${"ae".includes(name[0]) ? "an" : "a"} ${name}`);
}

/** Such as "seven of hearts". @param {string} card */
export function cardName(card) {
  if (card === HIDDEN) return gettext("a card turning over");
  return gettext(`${RANK_NAMES[rank(card) - 1]} of ${SUIT_NAMES[suit(card)]}`);
}

/** A card's face or back, as a decorative element. @param {string} card */
export function cardPicture(card, large = false) {
  const picture = drawing("0 0 100 140", "");
  picture.classList.add("playing-card");
  paint(picture, card, large);
  return picture;
}

/** Make a picture show another card, or blank paper for "".
 * @param {SVGSVGElement} picture @param {string} card */
export function paint(picture, card, large = false) {
  picture.dataset.card = card;
  showPart(picture, card && card !== HIDDEN ? card + (large ? "-large" : "") : "");
}

/** An element that shows one part of the deck's drawing. @param {string} box @param {string} part */
export function drawing(box, part) {
  const element = document.createElementNS(SVG, "svg");
  element.setAttribute("viewBox", box);
  element.setAttribute("aria-hidden", "true");
  showPart(element, part);
  return element;
}

/** @param {SVGSVGElement} element @param {string} part */
export function showPart(element, part) {
  element.replaceChildren();
  if (!part) return;
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `${deckUrl()}#${part}`);
  element.append(use);
}

/** The page names the fingerprinted file, which is cached for good. */
function deckUrl() {
  const named = document.head.querySelector("meta[name=deck]")?.getAttribute("content");
  return named ?? new URL("deck.svg", import.meta.url).pathname;
}

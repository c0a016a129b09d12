/** Klondike, as engine/_klondike.py has it. */

/** @import {Place, Rules, View} from "../types.js" */
import { ACE, HIDDEN, KING, SUITS } from "../../cards/cards.js";
import { cardOf, isRed, rank, suit } from "../../cards/cards.js";
import { gettext, pgettext } from "../../site/js/gettext.js";
import { DRAW, WASTE, drawCards, pileId, stockPlace } from "./common.js";

const HOME = "f";
const POINTS = { home: 10, fromWaste: 5, uncover: 5, takeBack: -15, newPass: -100 };
const WIN_BONUS = 700_000;
const LEAST_SECONDS = 30;
/** @type {Record<string, string>} */
const FOUNDATIONS = {
  C: gettext("clubs foundation"),
  D: gettext("diamonds foundation"),
  H: gettext("hearts foundation"),
  S: gettext("spades foundation"),
};

/** @param {View} view @param {string} cardSuit */
const height = (view, cardSuit) => view.foundations?.[cardSuit] ?? 0;

/** @param {View} view @param {string} card */
const pileOf = (view, card) => view.piles.findIndex((pile) => pile.includes(card));

/** @param {View} view @param {string} card */
const isHome = (view, card) => rank(card) <= height(view, suit(card));

/** @param {View} view @param {number} points */
const scored = (view, points) => Math.max(0, (view.score ?? 0) + points);

/** @param {View} view @returns {Place[]} */
function places(view) {
  const foundations = SUITS.map((each) => {
    const cards = Array.from({ length: height(view, each) }, (_, at) => cardOf(at + 1, each));
    return { id: `home${each}`, name: FOUNDATIONS[each], cards, down: 0, shown: 1 };
  });
  const piles = view.piles.map((cards, index) => {
    // A last card that has no face yet is already turning up.
    const down = cards.slice(0, -1).lastIndexOf(HIDDEN) + 1;
    return {
      id: pileId(index),
      // Translators: One of Klondike's seven.
      name: gettext("pile %(number)s", { number: index + 1 }),
      cards,
      down,
      shown: cards.length - down,
    };
  });
  const waste = {
    id: WASTE,
    name: pgettext("Klondike’s turned cards", "waste"),
    cards: view.waste,
    down: 0,
    shown: view.rules.draw ?? 1,
  };
  const stock = stockPlace(view, pgettext("Klondike’s cards to draw", "stock"));
  return [stock, waste, ...foundations, ...piles];
}

/** @type {Rules["refusal"]} */
function refusal(view, move) {
  if (move === DRAW) return drawRefusal(view);
  const [card, target] = move.split(">");
  const why = outOfReach(view, card);
  return why ?? (target === HOME ? homeRefusal(view, card) : pileRefusal(view, card, +target - 1));
}

/** @param {View} view */
function drawRefusal(view) {
  if (view.stock) return null;
  if (!view.waste.length) return { code: "nothing_to_draw" };
  return view.passes_left === 0 ? { code: "last_pass" } : null;
}

/** @param {View} view @param {string} card */
function outOfReach(view, card) {
  if (pileOf(view, card) >= 0 || view.waste.at(-1) === card) return null;
  if (view.waste.includes(card)) return { code: "under_waste" };
  if (!isHome(view, card)) return { code: "not_face_up" };
  const onTop = rank(card) === height(view, suit(card));
  return onTop ? null : { code: "under_foundation" };
}

/** @param {View} view @param {string} card */
function homeRefusal(view, card) {
  if (isHome(view, card)) return { code: "already_home", card };
  const pile = view.piles[pileOf(view, card)];
  if (pile && pile.at(-1) !== card) return { code: "one_at_a_time", card };
  const wanted = cardOf(height(view, suit(card)) + 1, suit(card));
  return card === wanted ? null : { code: "needs_card", card: wanted };
}

/** @param {View} view @param {string} card @param {number} target */
function pileRefusal(view, card, target) {
  if (view.piles[target].includes(card)) return { code: "already_there", card };
  const under = view.piles[target].at(-1);
  if (!under) return rank(card) === KING ? null : { code: "needs_king" };
  if (under === HIDDEN) return { code: "not_face_up" };
  if (rank(card) + 1 === rank(under) && isRed(card) !== isRed(under)) return null;
  if (rank(under) === ACE) return { code: "on_an_ace" };
  return { code: isRed(under) ? "needs_black" : "needs_red", card: under, rank: rank(under) - 1 };
}

/** @param {View} view @returns {View} */
function draw(view) {
  if (view.stock) return drawCards(view, view.rules.draw ?? 1);
  return {
    ...view,
    stock: view.waste.length,
    stock_seen: view.waste,
    waste: [],
    passes_left: view.passes_left === null ? null : view.passes_left - 1,
    score: scored(view, view.rules.draw === 1 ? POINTS.newPass : 0),
  };
}

/** @type {Rules["play"]} */
function play(view, move) {
  if (move === DRAW) return draw(view);
  const [card, target] = move.split(">");
  const piles = view.piles.map((pile) => [...pile]);
  const next = { ...view, piles, foundations: { ...view.foundations } };
  const source = piles[pileOf(view, card)];
  let [run, points] = [[card], 0];
  if (source) {
    run = source.splice(source.indexOf(card));
    if (source.at(-1) === HIDDEN) points = POINTS.uncover;
  } else if (isHome(view, card)) {
    next.foundations[suit(card)] -= 1;
    next.cards_left += 1;
    next.brought_down = [...(view.brought_down ?? []), card];
    points = POINTS.takeBack;
  } else {
    next.waste = view.waste.slice(0, -1);
    if (target !== HOME) points = POINTS.fromWaste;
  }
  if (target === HOME) {
    next.foundations[suit(card)] += 1;
    next.cards_left -= 1;
    next.brought_down = view.brought_down?.filter((other) => other !== card);
    points += POINTS.home;
  } else {
    piles[+target - 1].push(...run);
  }
  return { ...next, score: scored(view, points) };
}

/** Home first, then the piles rightwards, so that tapping a card again visits all its places.
 * @type {Rules["movesOf"]} */
function movesOf(view, card) {
  const source = pileOf(view, card);
  const piles = view.piles.map((_, step) => String(((source + 1 + step) % view.piles.length) + 1));
  // A card just brought down tries the piles to its right before it goes back.
  const homeAt = view.brought_down?.includes(card) ? piles.length - 1 - source : 0;
  const targets = [...piles.slice(0, homeAt), HOME, ...piles.slice(homeAt)];
  return targets.map((target) => `${card}>${target}`).filter((move) => !refusal(view, move));
}

/** @type {Rules["whyStill"]} */
function whyStill(view, card) {
  const base = { code: isRed(card) ? "no_black" : "no_red", card, rank: rank(card) + 1 };
  return outOfReach(view, card) ?? (rank(card) === KING ? { code: "no_space", card } : base);
}

/** The free cards that can go home, lowest first. @param {View} view */
function homeward(view) {
  const free = [view.waste, ...view.piles].flatMap((cards) => cards.slice(-1));
  const fitting = free.filter((card) => card !== HIDDEN && !homeRefusal(view, card));
  return fitting.sort((one, other) => rank(one) - rank(other));
}

/** @param {View} view @param {string} card */
function isSafe(view, card) {
  if (view.brought_down?.includes(card)) return false;
  if (view.waste.includes(card) && view.rules.draw !== 1) return false;
  return SUITS.every((other) => {
    return height(view, other) >= rank(card) - (isRed(cardOf(ACE, other)) === isRed(card) ? 3 : 2);
  });
}

/** Every card has been seen, and sending cards home, drawing when none fits, wins.
 * @type {Rules["finish"]} */
function finish(view) {
  if ([view.stock_seen, view.waste, ...view.piles].flat().includes(HIDDEN)) return null;
  const line = [];
  for (let idleDraws = 0; view.cards_left;) {
    const [card] = homeward(view);
    idleDraws = card ? 0 : idleDraws + 1;
    const move = card ? `${card}>${HOME}` : DRAW;
    if (refusal(view, move) || idleDraws > 2 * (view.stock + view.waste.length)) return null;
    line.push(move);
    view = play(view, move);
  }
  return line;
}

/** @type {Rules} */
export const klondikeRules = {
  places,
  refusal,
  play,
  movesOf,
  whyStill,
  moveTo(card, place) {
    if (place.startsWith("home")) return `${card}>${HOME}`;
    return place.startsWith("pile") ? `${card}>${place.slice(-1)}` : null;
  },
  destination(move) {
    if (move === DRAW) return WASTE;
    return move.endsWith(HOME) ? `home${suit(move)}` : pileId(+move.slice(-1) - 1);
  },
  safeMove(view) {
    const card = homeward(view).find((each) => isSafe(view, each));
    return card ? `${card}>${HOME}` : null;
  },
  finish,
  key: (view) => [...view.piles, view.stock_seen, view.waste, view.passes_left].join("/"),
  winBonus: (ms) => Math.floor(WIN_BONUS / Math.max(LEAST_SECONDS, Math.floor(ms / 1000))),
  doubleClickIsOneTap: true, // Players bring the habit of double-clicking a card to send it home.
};

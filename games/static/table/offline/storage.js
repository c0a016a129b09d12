/** What the device keeps for play with no signal: one player's shelf of lent deals, and each game
 * under a key of its own, so that two tabs never write over each other's. */

/** @import {Command, View} from "../types.js" */
/** @import {Preferences} from "../../site/js/preferences.js" */
import { orNull } from "../state/device.js";

/**
 * @typedef {object} Deal As `/api/offline/deals` gives it.
 * @property {string} loan
 * @property {string} table
 * @property {string} kind
 * @property {View} view
 * @property {string[][]} piles
 * @property {string[]} stock
 * @property {string[]} line
 *
 * @typedef {{action: Command["type"], ms: number, move?: string, auto?: boolean}} Entry
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} player
 * @property {Deal} deal
 * @property {string} beganAt
 * @property {Entry[]} commands
 * @property {number[]} hints The version at which each was given.
 * @property {number} clockMs
 * @property {boolean} ended
 * @property {number} stored How many of its commands the server has.
 * @property {string} [notFor] A player whom the server has said that it does not belong to.
 *
 * @typedef {object} Shelf
 * @property {string} player Empty for nobody.
 * @property {Deal[]} deals
 * @property {string} [language] In which the deals' kinds are named.
 * @property {number} askAfter When to ask the server for deals again.
 * @property {Partial<Preferences> & {new_game?: unknown}} preferences
 * @property {Partial<Preferences>} unsaved Those that were changed with no signal.
 */

const SHELF = "offline:shelf";
const GAME = "offline:game:";

/** @type {Shelf} */
const BARE = { player: "", deals: [], askAfter: 0, preferences: {}, unsaved: {} };

/** @param {string} key */
const read = (key) => orNull(() => JSON.parse(localStorage[key]));

/** Whether it could be kept. @param {string} key @param {object} value */
const write = (key, value) => orNull(() => localStorage.setItem(key, JSON.stringify(value))) !== null;

/** @returns {Shelf} */
export const shelf = () => read(SHELF) ?? BARE;

/** @param {Partial<Shelf>} changes */
export const changeShelf = (changes) => write(SHELF, { ...shelf(), ...changes });

/** Nothing of the last player's stays but games that the server has yet to see, and those stay out
 * of sight. @param {string} player */
export function passTo(player) {
  if (player === shelf().player) return;
  write(SHELF, { ...BARE, player });
  for (const game of allGames()) if (!isUnsent(game)) dropGame(game.id);
}

/** Anybody's, oldest first. @returns {Game[]} */
export function allGames() {
  const keys = orNull(() => Object.keys(localStorage)) ?? [];
  const games = keys.flatMap((key) => (key.startsWith(GAME) && read(key)) || []);
  return games.sort((one, other) => one.beganAt.localeCompare(other.beganAt));
}

export const ownGames = () => allGames().filter(({ player }) => player === shelf().player);

/** @param {Game} game */
export const isUnsent = (game) => game.commands.length > game.stored;

/** @param {string} id @returns {Game | null} */
export const findGame = (id) => read(GAME + id);

/** @param {Game} game */
export const keepGame = (game) => write(GAME + game.id, game);

/** @param {string} id */
export const dropGame = (id) => orNull(() => localStorage.removeItem(GAME + id));

/** @param {Game} game */
export const addressOf = (game) => `${game.deal.table}?game=${game.id}`;

/** @param {string} solitaire */
export const dealsOf = (solitaire) =>
  shelf().deals.filter(({ view }) => view.rules.game === solitaire);

/** @param {Deal} deal */
export const otherDeals = (deal) => shelf().deals.filter(({ loan }) => loan !== deal.loan);

/** The new game's address. Until its first command, the deal only goes to the back of the shelf.
 * @param {Deal} deal */
export function beginGame(deal) {
  const { player, deals } = shelf();
  const others = otherDeals(deal);
  if (others.length < deals.length) changeShelf({ deals: [...others, deal] });
  for (const game of ownGames()) if (!game.commands.length) dropGame(game.id);
  const [id, beganAt] = [crypto.randomUUID(), new Date().toISOString()];
  const unplayed = { commands: [], hints: [], clockMs: 0, ended: false, stored: 0 };
  const game = { id, player, deal, beganAt, ...unplayed };
  keepGame(game);
  return addressOf(game);
}

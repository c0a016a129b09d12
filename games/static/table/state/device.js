/** Commands that the server has not yet answered, kept on the device for the game's next table.
 * Each has a key of its own, so that two tabs never write over each other. */

/** @import {Sent} from "../types.js" */

const PREFIX = "waiting:";
const ABANDONED_MS = 30 * 24 * 3600 * 1000;

/** @param {string} gameId @param {string} id */
const keyOf = (gameId, id) => `${PREFIX}${gameId}:${id}`;

/** A browser may forbid storage, or have no room. @template T @param {() => T} use */
export function orNull(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Whether it could be kept. @param {string} gameId @param {Sent} sent */
export function keep(gameId, sent) {
  const record = JSON.stringify({ sent, at: Date.now() });
  return orNull(() => localStorage.setItem(keyOf(gameId, sent.id), record)) !== null;
}

/** @param {string} gameId @param {Sent} sent */
export function forget(gameId, sent) {
  orNull(() => localStorage.removeItem(keyOf(gameId, sent.id)));
}

/** The ids of the games that have commands waiting. */
export function gamesWithCommands() {
  const keys = orNull(() => Object.keys(localStorage)) ?? [];
  return [...new Set(keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.split(":")[1]))];
}

/** What earlier tables left for this game, in order. Other games' long-abandoned commands go.
 * @param {string} gameId @returns {Sent[]} */
export function leftFor(gameId) {
  const keys = orNull(() => Object.keys(localStorage)) ?? [];
  const left = [];
  for (const key of keys.filter((each) => each.startsWith(PREFIX))) {
    const { sent, at } = orNull(() => JSON.parse(localStorage[key])) ?? {};
    if (key === keyOf(gameId, sent?.id)) left.push(sent);
    else if (!at || Date.now() - at > ABANDONED_MS) localStorage.removeItem(key);
  }
  return left.sort((one, other) => one.version - other.version);
}

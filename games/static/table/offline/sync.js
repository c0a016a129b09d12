/** What any page does when it has a signal: send what has waited, and refill the shelf of deals. */

/** @import {Deal, Game} from "./storage.js" */
import { ApiError, api } from "../../site/js/api.js";
import { gettext, language, ngettext } from "../../site/js/gettext.js";
import { toast } from "../../site/js/toast.js";
import { gamesWithCommands } from "../state/device.js";
import * as storage from "./storage.js";

const FULL_FOR_MS = 6 * 3600 * 1000;
const SHORT_FOR_MS = 60_000;
const READING_MS = 12_000;

/** Rejects with an ApiError if it should be tried again later. */
export async function sync() {
  await sendWaitingMoves();
  await savePreferences();
  await uploadGames();
  await borrowDeals();
}

/** The game that this page's own table plays. */
const gameOnShow = () => document.getElementById("table")?.dataset.game;

async function sendWaitingMoves() {
  const local = storage.allGames().map(({ id }) => id);
  const left = gamesWithCommands().filter((id) => id !== gameOnShow() && !local.includes(id));
  if (!left.length || !storage.shelf().player) return;
  const { sendMovesOf } = await import("./waiting-moves.js");
  for (const id of left) await sendMovesOf(id);
}

async function savePreferences() {
  const { unsaved, preferences, player } = storage.shelf();
  if (!player || !Object.keys(unsaved).length) return;
  await api("PATCH", "/api/preferences", unsaved).catch(unlessFinal);
  storage.changeShelf({ unsaved: {}, preferences: { ...preferences, ...unsaved } });
}

/** A refusal that a second try would meet again. Anything else is thrown on.
 * @param {unknown} error */
function unlessFinal(error) {
  const final = ["malformed", "illegal", "not_found", "stale"];
  if (error instanceof ApiError && final.includes(error.code)) return error;
  throw error;
}

async function uploadGames() {
  const { player } = storage.shelf();
  const due = storage.allGames().filter((game) => storage.isUnsent(game) && game.notFor !== player);
  let [added, refused] = [0, ""];
  for (const game of player ? due : []) {
    try {
      added += Number(await upload(game, player));
    } catch (error) {
      if (game.player !== player && error instanceof ApiError && error.code === "forbidden") {
        storage.keepGame({ ...game, notFor: player }); // Its own player may sign in again.
        continue;
      }
      const { message } = unlessFinal(error);
      storage.dropGame(game.id);
      if (game.player === player) refused = message;
    }
  }
  // A game that goes on at the server's table is the server's from here on.
  const goingOn = !location.pathname.startsWith("/offline/") && storage.findGame(gameOnShow() ?? "");
  if (goingOn && !storage.isUnsent(goingOn)) storage.dropGame(goingOn.id);
  if (refused) {
    toast(gettext("A game played offline was not kept. %(why)s", { why: refused }), READING_MS);
  } else if (added) {
    const news = ngettext(
      "%(count)s game played offline has joined your statistics.",
      "%(count)s games played offline have joined your statistics.",
      added,
    );
    toast(news);
  }
}

/** Whether it has ended. One in hand stays, as the signal may go again.
 * @param {Game} game @param {string} player A guest's games pass to their new account. */
async function upload({ id, deal, beganAt, commands, hints }, player) {
  const sent = { id, loan: deal.loan, began_at: beganAt, commands, hints };
  const ended = (await api("POST", "/api/offline/games", sent)).status !== "playing";
  const latest = storage.findGame(id);
  if (ended) storage.dropGame(id);
  else if (latest) storage.keepGame({ ...latest, player, stored: commands.length });
  storage.changeShelf({ askAfter: 0 });
  return ended;
}

/** A visitor is lent nothing until they play or install the site, so that few become guests. */
async function borrowDeals() {
  const installed = matchMedia("(display-mode: standalone)").matches;
  const { player, askAfter, language: named } = storage.shelf();
  const isDue = Date.now() >= askAfter || named !== language;
  if (!navigator.serviceWorker || !(player || installed) || !isDue) return;
  /** @type {{player: number, deals: Deal[], full: boolean}} */
  const lent = await api("POST", "/api/offline/deals", { installed });
  if (storage.shelf().player !== player) return; // They signed out meanwhile.
  storage.passTo(String(lent.player));
  const begun = storage.allGames().flatMap(({ deal, commands }) => (commands.length ? deal.loan : []));
  const deals = lent.deals.filter(({ loan }) => !begun.includes(loan));
  const wait = lent.full ? FULL_FOR_MS : SHORT_FOR_MS;
  storage.changeShelf({ deals, language, askAfter: Date.now() + wait });
}

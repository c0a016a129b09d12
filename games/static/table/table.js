/** The game page, put together. Other apps' modules may import its parts:
 *
 * - `session` has `view` and `elapsedMs`, and fires "change", and "message" for other types.
 * - `actions.name = …` serves `<button data-action="name">`.
 * - `advice.ask(type, heed)` puts a question to the server, and `advice.point(move)` shows a move.
 * - `notices.show(text, options)` writes on the felt; `notices.say(text)` is for screen readers.
 *
 * The document fires "table:view" with each view that the server has confirmed. An element with an
 * id and `data-refresh` is rendered again when the game ends. */

import { closeMenu, menuAround } from "../site/js/menus.js";
import { preferences } from "../site/js/preferences.js";
import { Board } from "./drawing/board.js";
import { find } from "./drawing/elements.js";
import { catchUp } from "./drawing/frames.js";
import { Controls } from "./input/controls.js";
import { Hand } from "./input/hand.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { actionsOf } from "./page/actions.js";
import { Advice } from "./page/advice.js";
import { Chain } from "./page/chain.js";
import { commentate } from "./page/commentary.js";
import { watchConnection } from "./page/connection.js";
import { openDialog } from "./page/dialogs.js";
import { guideBeforeDeal, offerGuide } from "./page/guide.js";
import { placeNote } from "./page/note-place.js";
import { Notices } from "./page/notices.js";
import { awaitResult } from "./page/result.js";
import { keepStatus } from "./page/status.js";
import { History } from "./state/history.js";
import { Pilot } from "./state/pilot.js";
import { Presence } from "./state/presence.js";
import { Session } from "./state/session.js";
import { Turns } from "./state/turns.js";

const table = find("#table");
const boardOptions = () => ({
  leftHand: preferences.left_hand,
  largeIndex: preferences.large_index,
  thumb: !preferences.classic_stock,
});

export const gameId = table.dataset.game ?? "";
export const session = new Session(gameId);
export const board = new Board(find("#board"), boardOptions());
export const notices = new Notices();
const chain = new Chain(board);
const controls = new Controls(board);
controls.element.inert = true; // Until there are cards to play.

session.on("change", ({ view, previous, command, jumped }) => {
  if (jumped || (command && command.source !== "solution")) notices.clear();
  if (!previous) controls.element.inert = false;
  chain.follow(view);
  if (previous || view.moves || view.status !== "playing") {
    board.show(view, { hurry: command !== null });
  } else board.deal(view);
  if (view.paused !== Boolean(previous?.paused)) showPause(view.paused);
});

export const turns = new Turns(session);
const history = new History(session, turns);
export const pilot = new Pilot(session, turns);
const hand = new Hand(session, turns, board, notices);
const presence = new Presence(session);
const parts = { gameId, session, board, notices, turns, history, pilot, hand, presence };
/** @typedef {typeof parts} Parts */

export const advice = new Advice(parts, act);
/** By the data-action of their buttons. */
export const actions = actionsOf(parts, advice);

/** @param {string} action */
function act(action) {
  catchUp();
  actions[action]?.();
}

/** @param {boolean} paused */
function showPause(paused) {
  controls.element.inert = paused;
  find("#paused").hidden = !paused;
  find(paused ? "#paused button" : "#board").focus();
}

commentate(session, notices, chain);
keepStatus(session, history);
watchConnection(session, notices);
awaitResult(parts);
listenToPointer(controls, board, hand);
listenToKeys(table, { controls, board, hand }, act);

session.on("change", async ({ view, previous }) => {
  if (session.settled) document.dispatchEvent(new CustomEvent("table:view", { detail: view }));
  if (previous || view.status !== "playing") return;
  if (view.no_win && !view.strokes) await openDialog("no-win");
  offerGuide(parts, view);
});

const note = find("#note");
new MutationObserver(() => placeNote(note, board)).observe(note, { childList: true });
board.addEventListener("scene", () => {
  notices.keepClear(board.scene?.foot ?? 0);
  placeNote(note, board);
});
document.addEventListener("preferences", () => board.configure(boardOptions()));
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-action]") : null;
  if (!button) return;
  closeMenu(menuAround(button));
  act(button.getAttribute("data-action") ?? "");
});
board.element.focus({ preventScroll: true });

// By then the other apps' modules are listening too.
document.addEventListener("DOMContentLoaded", () => {
  const state = document.getElementById("first-state")?.textContent;
  if (state) session.begin(JSON.parse(state));
});

const startsIn = Number(table.dataset.startsIn); // A race's countdown.
if (startsIn) setTimeout(() => session.open(), startsIn);
else guideBeforeDeal(parts).then(() => session.open());

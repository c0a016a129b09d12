/** What the server will say to a command, worked out here so that it can be shown at once. */

/** @import {Command, View} from "../types.js" */
import { HIDDEN } from "../../cards/cards.js";
import { facesAwaited } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";

export const PEEK_PENALTY = 2;

/**
 * @typedef {object} State
 * @property {View} view
 * @property {State | null} before Where an undo leads, if this page has seen it.
 */

/** The state after a command, or null where only the server can tell.
 * @param {State} state @param {Command} command @returns {State | null} */
export function predict(state, { type, move = "", auto = false }) {
  switch (type) {
    case "move":
      return afterMove(state, move, auto);
    case "undo":
      return afterUndo(state);
    case "restart":
      return afterRestart(state);
    case "pause":
    case "resume":
      return { ...state, view: { ...state.view, paused: type === "pause" } };
    default:
      return null;
  }
}

/** @param {State} state @param {string} move @param {boolean} auto @returns {State | null} */
function afterMove(state, move, auto) {
  const { view } = state;
  const rules = rulesOf(view);
  if (rules.refusal(view, move)) return null;
  const played = rules.play(view, move);
  const peek = facesAwaited(played) > facesAwaited(view) ? PEEK_PENALTY : 0;
  const joined = auto && view.moves > 0; // One undo takes it back with the moves before it.
  const { hint, undo, restart } = view.costs;
  return {
    before: joined ? state.before : state,
    view: {
      ...played,
      moves: view.moves + 1,
      strokes: view.strokes + 1,
      total: view.total + 1,
      undo_moves: joined ? [...view.undo_moves, move] : [move],
      costs: { hint, undo: peek + (joined ? undo : 0), restart: restart + peek },
    },
  };
}

/** The cards go back, but what has been spent and seen stays so.
 * @param {State} state @returns {State | null} */
function afterUndo({ view, before }) {
  if (!before) return null;
  const { stock_seen, waste } = before.view;
  const drawn = [...view.waste, ...view.stock_seen];
  const seen = stock_seen.map((card, at) => {
    const since = card === HIDDEN && drawn.at(at - stock_seen.length);
    return since && !waste.includes(since) ? since : card;
  });
  const spent = { strokes: view.strokes, hints: view.hints, total: view.total + view.costs.undo };
  return { ...before, view: { ...before.view, ...spent, undos: view.undos + 1, stock_seen: seen } };
}

/** @param {State} state @returns {State | null} */
function afterRestart(state) {
  if (!state.view.moves) return state;
  /** @type {State | null} */
  let start = state;
  while (start?.view.moves) start = afterUndo(start);
  return start && { ...start, view: { ...start.view, undos: state.view.undos + 1 } };
}

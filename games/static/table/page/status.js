/** The status bar, and the tools' states and costs. */

/** @import {View} from "../types.js" */
/** @import {History} from "../state/history.js" */
/** @import {Session} from "../state/session.js" */
import { find, findAll, setAttribute, setText } from "../drawing/elements.js";
import { afterPaint } from "../drawing/frames.js";
import { inPlay } from "../state/turns.js";
import { clock } from "./words.js";

/** Fill each data-figure="NAME" with that field of the view.
 * @param {View} view @param {HTMLElement[]} slots */
export function showFigures(view, slots) {
  /** @type {Record<string, unknown>} */
  const figures = {
    ...view,
    time: clock(view.elapsed_ms),
    penalties: view.total - view.strokes,
    pass: (view.rules.passes ?? 0) - (view.passes_left ?? 0),
  };
  for (const slot of slots) setText(slot, String(figures[slot.dataset.figure ?? ""] ?? "–"));
}

/** @param {Session} session @param {History} history */
export function keepStatus(session, history) {
  const [table, time] = [find("#table"), find("#clock")];
  const [slots, tools] = [findAll("[data-figure]", table), findAll("[data-action]", table)];
  const costs = findAll("[data-cost]");
  const tick = () => setText(time, clock(session.elapsedMs));
  setInterval(tick, 250);
  session.on("change", ({ view, command }) => {
    setAttribute(table, "data-status", view.paused ? "paused" : view.status);
    setAttribute(table, "data-settled", String(session.settled));
    if (command) afterPaint(showStatus);
    else showStatus();
  });

  function showStatus() {
    const { view } = session;
    if (!view) return;
    tick();
    showFigures(view, slots);
    const playing = inPlay(view);
    /** @type {Record<string, boolean>} */
    const usable = {
      undo: playing && view.moves > 0,
      restart: playing && view.moves > 0,
      redo: playing && history.canRedo,
      hint: playing && view.hints_allowed,
      fairHint: playing,
      solution: playing,
      verdict: playing,
    };
    for (const tool of tools) {
      setAttribute(tool, "aria-disabled", String(usable[tool.dataset.action ?? ""] === false));
    }
    for (const badge of costs) {
      const name = /** @type {keyof View["costs"]} */ (badge.dataset.cost);
      setText(badge, usable[name] && view.costs[name] ? `+${view.costs[name]}` : "");
    }
  }
}

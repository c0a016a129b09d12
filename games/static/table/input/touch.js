/** A tap by touch, without the mouse events that browsers make up for it. */

import { afterPaint } from "../drawing/frames.js";

/** @type {FocusOptions & {focusVisible: boolean}} */
const WITHOUT_RING = { preventScroll: true, focusVisible: false };

/**
 * Those events each search the page for their target before the move can be painted, and all
 * that the table needs of them is the focus. @param {HTMLElement} board
 */
export function skipMouseEvents(board) {
  if (!canFocusWithoutRing()) return;
  board.addEventListener("touchend", (event) => {
    const { target } = event;
    if (!event.cancelable || !(target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    afterPaint(() => (target.isConnected ? target : board).focus(WITHOUT_RING));
  });
}

function canFocusWithoutRing() {
  let asked = false;
  const probe = {
    ...WITHOUT_RING,
    get focusVisible() {
      asked = true;
      return false;
    },
  };
  document.createElement("div").focus(probe);
  return asked;
}

/** Golf's chains: the cards played one after another, with no draw between them. */

/** @import {View} from "../types.js" */

/** Give the counter every view, and it gives the chain on top of the pile. It goes by which cards
 * it has seen in a column, so that an undo, a restart or another tab's move needs no care. */
export function chainCounter() {
  /** @type {Set<string>} */
  const fromColumns = new Set();
  return (/** @type {View} */ { rules, piles, waste }) => {
    if (rules.game !== "golf") return 0;
    for (const card of piles.flat()) fromColumns.add(card);
    return [...waste].reverse().findIndex((card) => !fromColumns.has(card));
  };
}

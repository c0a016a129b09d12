/** A puzzle's board, which points at the move that is chosen or, afterwards, at the best. */

import { find } from "../table/drawing/elements.js";
import { stillBoard } from "./still-board.js";

const board = stillBoard(find("#puzzle-board"));
const pointAt = (/** @type {string | null | undefined} */ plan) => board.point(plan?.split(" ")[0] ?? null);

board.show(JSON.parse(find("#puzzle-view").textContent ?? ""));
pointAt(document.querySelector("[data-best]")?.getAttribute("data-best"));
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "plan") pointAt(target.value);
});

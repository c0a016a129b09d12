import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/folder.js";
import { golf, klondike } from "./support/views.js";

const { chainCounter } = await load("solitaires/chains.js");
const { golfRules } = await load("solitaires/golf-rules.js");

test("a chain grows with each card, ends at a draw, and comes back when the draw is undone", () => {
  const views = [golf({ piles: "9C 4C 3C 2C", stock: "8D", waste: "AS" })];
  for (const move of ["2C", "3C", "4C", "d", "9C"]) views.push(golfRules.play(views.at(-1), move));
  const count = chainCounter();
  assert.deepEqual([...views, views[4], views[3], views[0]].map(count), [0, 1, 2, 3, 0, 1, 0, 3, 0]);
});

test("Klondike has no chains", () => {
  assert.equal(chainCounter()(klondike({ piles: "2C" })), 0);
});

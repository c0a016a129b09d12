import assert from "node:assert/strict";
import { test } from "node:test";
import { Club } from "./support/club.js";
import { load } from "./support/folder.js";
import { cards, golf, klondike } from "./support/views.js";

const { predict } = await load("state/prediction.js");

const GOLF = golf({ piles: "5C 4C 3C, 3D", stock: "?? ??", waste: "2S" });
const after = (view, ...commands) => commands.reduce(predict, { view, before: null });
const move = (text, auto = false) => ({ type: "move", move: text, auto });

test("an undo keeps its stroke, and costs 2 only if a new card was shown", () => {
  const totals = ["3C", "d"].map((text) => after(GOLF, move(text), { type: "undo" }).view.total);
  assert.deepEqual(totals, [1, 3]);
});

test("one undo takes back a move with the safe cards that followed it", () => {
  const start = klondike({ piles: "AH 7H, 8C" });
  const { view } = after(start, move("7H>2"), move("AH>f", true), { type: "undo" });
  assert.deepEqual([view.piles, view.moves, view.strokes], [start.piles, 0, 2]);
});

test("a restart is one undo, and pays for every card shown", () => {
  const { view } = after(GOLF, move("3C"), move("d"), move("d"), { type: "restart" });
  assert.deepEqual([view.piles, view.undos, view.total], [GOLF.piles, 1, 7]);
});

test("an undo of a move from before the page is left to the server", () => {
  assert.equal(after({ ...GOLF, moves: 3 }, { type: "undo" }), null);
});

test("a card that was drawn and put back is still known", async () => {
  const club = new Club(GOLF, ["9H"]);
  const tab = await club.sit();
  await tab.play("d");
  await club.serve();
  await tab.do(() => tab.history.undo());
  assert.deepEqual(tab.session.view.stock_seen, cards("9H ??"));
});

test("redo makes the undone moves again, until another is made", async () => {
  const club = new Club(GOLF);
  const tab = await club.sit();
  await tab.play("3C", "4C");
  for (const step of ["undo", "undo", "redo", "undo"]) await tab.do(() => tab.history[step]());
  assert.equal(tab.history.canRedo, true);
  await tab.play("3D");
  await club.serve();
  assert.deepEqual([club.moves, tab.history.canRedo], [cards("3C 4C undo undo 3C undo 3D"), false]);
});

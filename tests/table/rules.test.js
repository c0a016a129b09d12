import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/folder.js";
import { cards, golf, klondike } from "./support/views.js";

const { golfRules } = await load("solitaires/golf-rules.js");
const { klondikeRules: rules } = await load("solitaires/klondike-rules.js");
const { reasonInWords } = await load("page/refusals.js");
const { facesAwaited } = await load("solitaires/common.js");

test("in Golf, king and ace join only with wrap", () => {
  const deal = { piles: "AC, QD, 2H", waste: "KS" };
  const fitting = (view) => cards("AC QD 2H").filter((card) => !golfRules.refusal(view, card));
  assert.deepEqual(fitting(golf(deal)), ["QD"]);
  assert.deepEqual(fitting(golf({ ...deal, wrap: true })), ["AC", "QD"]);
});

test("in Golf, a refusal says why", () => {
  const view = golf({ piles: "8C 2D", waste: "7S" });
  const why = (move) => reasonInWords(golfRules.refusal(view, move));
  assert.equal(why("2D"), "Only a six or an eight goes on the seven of spades.");
  assert.match(why("8C"), /is covered/);
  assert.equal(why("d"), "The deck is empty.");
});

test("in Klondike, a card with no move is told what it needs", () => {
  const view = klondike({ piles: "7H, 9S, KD, 2C, 2S, 4C, 4S" });
  const needs = cards("7H 9S KD").map((card) => reasonInWords(rules.whyStill(view, card)));
  assert.deepEqual(needs, [
    "The seven of hearts has nowhere to go: it needs a free black eight.",
    "The nine of spades has nowhere to go: it needs a free red ten.",
    "The king of diamonds has nowhere to go: it needs an empty pile.",
  ]);
});

test("a card's places are home, then the piles to its right, and round again", () => {
  const view = klondike({ piles: "3S, 2H, KD, 3C", home: { H: 1 } });
  assert.deepEqual(rules.movesOf(view, "2H"), ["2H>f", "2H>4", "2H>1"]);
});

test("a run moves whole, and the card under it is awaited and scores", () => {
  const view = rules.play(klondike({ piles: "?? 7H 6S, 8C" }), "7H>2");
  assert.deepEqual(view.piles.slice(0, 2), [["??"], cards("8C 7H 6S")]);
  assert.deepEqual([facesAwaited(view), view.score], [1, 5]);
  assert.equal(rules.refusal(view, "6S>1").code, "not_face_up");
});

test("the waste turns over in order, for 100 points in draw one, until the last pass", () => {
  const spent = { waste: "2C 9D", score: 120, passes_left: 1 };
  const turned = rules.play(klondike(spent), "d");
  assert.deepEqual([turned.stock_seen, turned.score, turned.passes_left], [cards("2C 9D"), 20, 0]);
  assert.equal(rules.play(klondike({ ...spent, draw: 3 }), "d").score, 120);
  assert.equal(rules.refusal(klondike({ ...spent, passes_left: 0 }), "d").code, "last_pass");
});

test("a card is not safe if it may be needed, was brought down, or would shift a draw of three", () => {
  assert.equal(rules.safeMove(klondike({ waste: "AH" })), "AH>f");
  assert.equal(rules.safeMove(klondike({ waste: "AH", draw: 3 })), null);
  assert.equal(rules.safeMove(klondike({ piles: "AH", brought_down: ["AH"] })), null);
  assert.equal(rules.safeMove(klondike({ piles: "5H", home: { H: 4 } })), null);
  assert.equal(rules.safeMove(klondike({ waste: "AH ??" })), null);
});

test("a game finishes itself only when every card has been seen", () => {
  const home = { C: 13, D: 13, H: 12, S: 11 };
  assert.deepEqual(rules.finish(klondike({ piles: "KH QS", stock: "KS", home })), cards("QS>f KH>f d KS>f"));
  assert.equal(rules.finish(klondike({ piles: "KH QS", stock: "??", home })), null);
});

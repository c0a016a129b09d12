import assert from "node:assert/strict";
import { test } from "node:test";
import { browser } from "./support/browser.js";
import { Club } from "./support/club.js";
import { load } from "./support/folder.js";
import { cards, golf, klondike } from "./support/views.js";

const { Pilot } = await load("state/pilot.js");

const STOCK = "?? ?? ?? ?? ?? ??";
const UNSEEN = cards("AH 9D 4S 6H JD 8C");
const DEALS = {
  Golf: golf({ piles: "2C, 7D", stock: STOCK, waste: "TS" }),
  "Klondike, draw one": klondike({ piles: "?? AS, 2C", stock: STOCK }),
  "Klondike, draw three": klondike({ piles: "?? AS, 2C", stock: STOCK, draw: 3 }),
};
const [GOLF, KLONDIKE] = Object.values(DEALS);

for (const [name, deal] of Object.entries(DEALS)) {
  test(`${name}: with the link cut, a second draw is not made, and the player is told`, async () => {
    const club = new Club(deal, UNSEEN);
    const tab = await club.sit();
    await tab.socket.cut();
    await tab.tap("stock", "stock");
    assert.match(tab.told.join(), /Waiting for the server to turn the card over/);
    await club.serve(3000);
    assert.deepEqual(club.moves, ["d"]);
  });

  test(`${name}: a quick second draw waits until the first has been on show`, async () => {
    const club = new Club(deal, UNSEEN);
    const tab = await club.sit();
    await tab.tap("stock", "stock");
    assert.equal(tab.hand.foresee({ place: "stock", depth: 0 }), null);
    await club.serve(300);
    assert.deepEqual([club.moves, tab.session.view.waste.includes("??")], [["d"], false]);
    await club.serve(300);
    assert.deepEqual([club.moves, tab.told], [["d", "d"], []]);
  });
}

test("taps made ahead of a card that is long in coming are dropped", async () => {
  const club = new Club(GOLF, UNSEEN);
  const tab = await club.sit();
  await tab.tap("stock", "pile1", "stock");
  await browser.pass(2500);
  await club.serve(1000);
  assert.deepEqual([club.moves, tab.told.length], [["d"], 1]);
});

test("taps made ahead of a card are dropped when the server says busy", async () => {
  const club = new Club(GOLF, UNSEEN);
  const tab = await club.sit();
  club.locked = true;
  await tab.tap("stock", "stock");
  await club.serve();
  club.locked = false;
  await club.serve(2000);
  assert.deepEqual([club.moves, tab.told.length], [["d"], 1]);
});

for (const [place, taps, move] of [
  ["the waste", ["stock", "waste"], "d"],
  ["a pile", ["pile1", "pile1"], "AS>f"],
  ["the waste, behind a draw that waits", ["stock", "stock", "waste"], "d d"],
]) {
  test(`a tap on a card still turning up on ${place} does not play it`, async () => {
    const club = new Club(KLONDIKE, cards("AH AD"));
    const tab = await club.sit();
    await tab.tap(...taps);
    await club.serve(2000);
    assert.deepEqual([club.moves, tab.told.length], [cards(move), 1]);
  });
}

test("an undo does not take back, at a price, a card that was never shown", async () => {
  const club = new Club(KLONDIKE, UNSEEN);
  const tab = await club.sit();
  await tab.socket.cut();
  await tab.tap("pile1");
  await tab.do(() => tab.history.undo());
  await club.serve(2000);
  assert.deepEqual(club.moves, ["AS>f"]);
});

test("with the link cut, cards that have been seen still play", async () => {
  const club = new Club(KLONDIKE, UNSEEN);
  const tab = await club.sit();
  await tab.socket.cut();
  await tab.tap("stock", "pile1");
  assert.deepEqual([tab.session.view.strokes, tab.told], [2, []]);
});

test("a solution that is playing stops at a card with no face, and goes on after it", async () => {
  const club = new Club(GOLF, UNSEEN);
  const tab = await club.sit();
  await tab.socket.cut();
  await tab.do(() => new Pilot(tab.session, tab.turns).fly(["d", "d", "d"], "solution"));
  await browser.pass(5000);
  assert.equal(tab.session.view.strokes, 1);
  await club.serve(3000);
  assert.deepEqual(club.moves, ["d", "d", "d"]);
});

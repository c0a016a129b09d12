import assert from "node:assert/strict";
import { test } from "node:test";
import { browser } from "./support/browser.js";
import { Club, Tab } from "./support/club.js";
import { dice, golf, klondike } from "./support/views.js";

const DEAL = golf({ piles: "7C 6C 5C 4C 3C, 3D", stock: "?? ??", waste: "2S" });
const THREE = ["3C", "4C", "5C"];
/** Its stock has been seen, and can be drawn from for ever. */
const ENDLESS = klondike({ piles: "KC", stock: "2C 5D 9H" });
const kept = () => Object.keys(localStorage);

test("moves that meet a locked database stay on show and are stored once each", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  club.locked = true;
  await tab.play(...THREE);
  await club.serve(3000);
  assert.deepEqual([tab.session.view.strokes, tab.session.trouble], [3, "busy"]);
  await tab.play("6C");
  club.locked = false;
  await club.serve(6000);
  assert.deepEqual(club.moves, [...THREE, "6C"]);
  assert.deepEqual([tab.told, tab.session.trouble, kept()], [[], null, []]);
});

test("a busy server is asked less and less often", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  club.locked = true;
  await tab.play("3C");
  await club.serve(20_000);
  const reply = test.mock.method(club, "reply");
  await club.serve(20_000);
  assert.equal(reply.mock.callCount(), 4);
});

test("a move that was stored although the server said busy is not made again", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play("3C");
  await browser.pass(50);
  const [sent] = tab.socket.sent.splice(0);
  const busy = { ...club.now, type: "error", id: sent.id, code: "busy" };
  club.store(sent);
  await tab.socket.say(busy);
  await club.serve(1000);
  assert.deepEqual([club.moves, tab.session.view.strokes, tab.session.settled], [["3C"], 1, true]);
});

test("moves that another device has overtaken are refused in one sentence", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play(...THREE);
  club.store({ type: "move", move: "3D", id: "elsewhere" });
  await club.serve();
  assert.deepEqual([club.moves, tab.session.view.waste, kept()], [["3D"], ["2S", "3D"], []]);
  assert.equal(tab.told.length, 1);
  assert.match(tab.told[0], /another tab or on another device/);
});

test("a gap in the replies, or a reply that comes twice, changes nothing", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play(...THREE);
  await browser.pass(50);
  const [first, , third] = THREE.map(() => club.next(tab.socket));
  for (const reply of [third, third, first]) await tab.socket.say(reply);
  assert.deepEqual([tab.session.view, tab.session.settled, tab.told], [club.now.view, true, []]);
});

test("moves are stored once whether a cut took them or only their replies", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play("3C", "4C");
  await browser.pass(50);
  club.next(tab.socket);
  await tab.socket.cut();
  await tab.play("5C");
  await club.serve(1000);
  assert.deepEqual([club.moves, tab.told], [THREE, []]);
});

test("a link that has gone silent is replaced", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  tab.socket.close(); // The page is not told.
  await tab.play("3C");
  await club.serve(9000);
  assert.deepEqual(club.moves, ["3C"]);
});

test("a closed tab's moves are shown at once by the next, and sent", async () => {
  const club = new Club(DEAL);
  const first = await club.sit();
  await first.play(...THREE);
  first.close();
  const second = await Tab.open();
  await second.socket.say(club.next(second.socket));
  assert.deepEqual([second.session.view.strokes, club.moves], [3, []]);
  await second.play("6C");
  await club.serve();
  assert.deepEqual([club.moves, second.told, kept()], [[...THREE, "6C"], [], []]);
});

test("two open tabs that send the same waiting moves make them once", async () => {
  const club = new Club(DEAL);
  const first = await club.sit();
  club.locked = true;
  await first.play(...THREE);
  const second = await club.sit();
  club.locked = false;
  await club.serve(2000);
  assert.deepEqual([club.moves, first.told, second.told], [THREE, [], []]);
});

test("of two closed tabs that disagree, one is stored and the other refused aloud", async () => {
  const club = new Club(DEAL);
  const tabs = [await club.sit(), await club.sit()];
  await tabs[0].play("3C", "4C");
  await tabs[1].play("3D", "4C", "5C");
  for (const tab of tabs) tab.close();
  const next = await club.sit();
  assert.deepEqual([club.moves, next.told.length, kept()], [["3C", "4C"], 1, []]);
  assert.deepEqual(next.session.view, club.now.view);
});

test("moves outlast a sign-out, and go only to their own game", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play("3C");
  await tab.socket.cut(4403);
  tab.close();
  const other = await Tab.open("another");
  await club.serve();
  assert.deepEqual([club.moves, other.session.settled], [[], true]);
  await club.sit();
  assert.deepEqual(club.moves, ["3C"]);
});

test("leftovers that are unreadable, or of a game untouched for a month, are cleared", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  await tab.play("3C");
  tab.close();
  Object.assign(localStorage, { "waiting:game:x": "{", "waiting:game:y": "null", theirs: "{" });
  await Tab.open("another");
  assert.equal(kept().length, 2);
  browser.sleep(31 * 24 * 3600 * 1000);
  await Tab.open("another");
  assert.deepEqual(kept(), ["theirs"]);
});

test("a device that keeps nothing still plays, and knows what closing would lose", async () => {
  const club = new Club(DEAL);
  localStorage = null;
  const tab = await club.sit();
  await tab.play("3C");
  assert.equal(tab.session.atRisk, true);
  await club.serve();
  assert.deepEqual([club.moves, tab.session.atRisk], [["3C"], false]);
});

test("a long queue is sent within the socket's rate limit", async () => {
  const club = new Club(ENDLESS);
  const tab = await club.sit();
  await tab.socket.cut();
  await tab.play(...Array(300).fill("d"));
  await club.serve(2000);
  assert.ok(club.log.length <= 100, `${club.log.length} were sent in two seconds`);
  await club.serve(7000);
  assert.equal(club.log.length, 300);
});

test("a question asked behind a waiting move is answered once that is stored", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  club.locked = true;
  await tab.play("3C");
  const answer = tab.session.ask("hint");
  await club.serve();
  club.locked = false;
  await club.serve(1000);
  assert.equal((await answer).move, "d");
});

test("sockets that fail while the site answers are called blocked, until one opens", async () => {
  const club = new Club(DEAL);
  const tab = await Tab.open();
  const fail = async () => {
    await tab.socket.cut();
    while (!tab.socket.open) await browser.pass(100);
    return tab.session.trouble;
  };
  assert.deepEqual([await fail(), await fail(), await fail()], ["offline", "offline", "offline"]);
  browser.apiStatus = 200;
  assert.deepEqual([await fail(), await fail()], ["offline", "blocked"]);
  await club.serve();
  assert.equal(tab.session.trouble, null);
});

test("a ranked clock is right on waking, and is then checked with the server", async () => {
  const club = new Club(DEAL);
  const tab = await club.sit();
  const before = tab.session.elapsedMs;
  browser.sleep(600_000);
  assert.equal(tab.session.elapsedMs, before + 600_000);
  await club.serve(); // By which no time has passed: the device's clock was put forward.
  assert.ok(tab.session.elapsedMs < 1000);
});

test("putting the device's clock back takes nothing off the game's", async () => {
  const tab = await new Club(DEAL).sit();
  const before = tab.session.elapsedMs;
  browser.sleep(-600_000);
  assert.equal(tab.session.elapsedMs, before);
});

/** Plays at random through every fault. Returns the ids of the moves made, and of those refused. */
async function playThroughFaults(club, chance) {
  const [made, refused] = [new Set(), new Set()];
  const waiting = () => Object.keys(localStorage).map((key) => key.split(":").at(-1));
  const pick = (choices) => choices[Math.floor(chance() * choices.length)];

  async function open() {
    const tab = await Tab.open();
    // A refusal accounts for the moves that leave the device as it is shown.
    const known = new Set(waiting());
    tab.session.on("change", ({ command }) => {
      if (command) for (const id of waiting()) if (!made.has(id)) made.add(id), known.add(id);
    });
    tab.session.on("refused", () => {
      for (const id of known) if (!waiting().includes(id) && !acknowledged.has(id)) refused.add(id);
    });
    return tab;
  }

  const acknowledged = new Set();
  async function answer(socket, { lost = false, twice = false } = {}) {
    const reply = socket.open && club.next(socket);
    if (!reply) return;
    if (lost) return socket.cut();
    if (reply.type === "state" && reply.id) {
      const upTo = club.log.findIndex(({ id }) => id === reply.id);
      for (const { id } of club.log.slice(0, upTo + 1)) acknowledged.add(id);
    }
    await socket.say(reply);
    if (twice) await socket.say(reply);
  }

  const tabs = [await open()];
  let taps = 0;
  const tapIn = (tab) => tab.session.view && ++taps && tab.play("d");
  const events = [
    ...Array(6).fill(() => tapIn(tabs[0])),
    ...Array(14).fill((tab) => answer(tab.socket)),
    ...Array(8).fill(() => browser.pass(chance() * 700)),
    tapIn,
    (tab) => answer(tab.socket, { lost: true }),
    (tab) => answer(tab.socket, { twice: true }),
    (tab) => tab.socket.open && tab.socket.cut(),
    () => (club.locked = !club.locked),
    () => chance() < 0.3 && club.store({ type: "move", move: "d", id: `elsewhere${club.log.length}` }),
    async () => tabs.length < 2 && tabs.push(await open()),
    async (tab) => {
      tab.close();
      tabs[tabs.indexOf(tab)] = await open();
    },
  ];
  for (let step = 0; step < 150; step++) await pick(events)(pick(tabs));

  club.locked = false;
  for (let second = 0; second < 40; second++) {
    await browser.pass(1000);
    for (const { socket } of tabs) do await answer(socket); while (socket.open && socket.sent.length);
  }
  assert.equal(made.size, taps);
  assert.deepEqual(tabs.map(({ session }) => session.settled), tabs.map(() => true));
  return { made, refused };
}

test("through any faults, each move is stored exactly once or visibly refused", async () => {
  const totals = { stored: 0, refused: 0 };
  for (let seed = 1; seed <= 60; seed++) {
    const club = new Club(ENDLESS);
    const { made, refused } = await playThroughFaults(club, dice(seed));
    for (const id of made) {
      const copies = club.log.filter((command) => command.id === id).length;
      assert.equal(copies, refused.has(id) ? 0 : 1, `Seed ${seed}, command ${id}`);
      totals[copies ? "stored" : "refused"] += 1;
    }
    assert.deepEqual(kept(), [], `Seed ${seed}`);
  }
  assert.ok(totals.stored > 500 && totals.refused > 50, JSON.stringify(totals));
});

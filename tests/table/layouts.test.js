import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/folder.js";
import { golf, klondike } from "./support/views.js";

const { boxOf, overlap, sceneOf } = await load("drawing/scene.js");

const FULLEST = {
  Golf: golf({ piles: Array(7).fill("2C 3C 4C 5C 6C").join(), stock: "?? ".repeat(16), waste: "AS" }),
  Klondike: klondike({
    piles: `2C, 3C, 4C, 5C, 6C, 7C, ${"?? ".repeat(6)} KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS`,
    stock: "??",
    waste: "2D 3D 4D",
    draw: 3,
  }),
};
const SIZES = [[320, 360], [320, 400], [320, 430], [375, 410], [390, 640], [460, 320], [740, 360], [768, 860], [1016, 720], [2300, 1300]];
const ROOMS = SIZES.flatMap(([width, height]) =>
  [false, true].flatMap((leftHand) => [false, true].map((largeIndex) => ({ width, height, leftHand, largeIndex }))),
).flatMap((room) => [room, { ...room, thumb: true }]);
const boxesOf = (scene) => scene.places.map(({ id }) => ({ id, ...boxOf(scene, { place: id, depth: Infinity }) }));

for (const [name, view] of Object.entries(FULLEST)) {
  test(`${name}: every card lies inside the room`, () => {
    for (const room of ROOMS) {
      const outside = boxesOf(sceneOf(view, room)).filter(
        ({ x, y, width, height }) => x < 0 || y < 0 || x + width > room.width || y + height > room.height,
      );
      assert.deepEqual(outside, [], JSON.stringify(room));
    }
  });

  test(`${name}: no place covers another`, () => {
    for (const room of ROOMS) {
      const boxes = boxesOf(sceneOf(view, room));
      const covered = boxes.filter((one) => boxes.some((other) => other !== one && overlap(one, other)));
      assert.deepEqual(covered, [], JSON.stringify(room));
    }
  });

  test(`${name}: the stock is on the side of the hand`, () => {
    for (const room of ROOMS) {
      const { x } = boxOf(sceneOf(view, room), { place: "stock", depth: 0 });
      assert.equal(x < room.width / 2, room.leftHand, JSON.stringify(room));
    }
  });
}

const PHONES = ROOMS.filter(({ width, height, thumb }) => thumb && width < 400 && height > width);

test("Klondike: an upright phone has the stock and waste at the bottom, unless asked not to", () => {
  for (const room of PHONES) {
    for (const place of ["stock", "waste"]) {
      const top = (thumb) => boxOf(sceneOf(FULLEST.Klondike, { ...room, thumb }), { place, depth: 0 }).y;
      assert.ok(top(true) > 0.75 * room.height && top(false) < 10, JSON.stringify(room));
    }
  }
});

test("Klondike: the stock under the thumb costs no card its size, and no pile its indices", () => {
  for (const room of PHONES) {
    const { size, places } = sceneOf(FULLEST.Klondike, room);
    assert.deepEqual(size, sceneOf(FULLEST.Klondike, { ...room, thumb: false }).size);
    const run = places.at(-1).points.slice(6);
    const strips = run.slice(1).map(({ y }, at) => y - run[at].y);
    assert.ok(Math.min(...strips) >= Math.floor(0.29 * size.height), JSON.stringify(room));
  }
});

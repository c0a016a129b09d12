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
const SIZES = [[320, 400], [390, 640], [460, 320], [740, 360], [768, 860], [1016, 720], [2300, 1300]];
const ROOMS = SIZES.flatMap(([width, height]) =>
  [false, true].flatMap((leftHand) => [false, true].map((largeIndex) => ({ width, height, leftHand, largeIndex }))),
);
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

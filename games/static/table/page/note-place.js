/** Moves a note off the piles' face-up cards, where a tall pile reaches down to it. */

/** @import {Board} from "../drawing/board.js" */
import { boxOf, overlap } from "../drawing/scene.js";

const GAP = 6;
const NARROWEST = 150;

/** @param {HTMLElement} note @param {Board} board */
export function placeNote(note, { scene, element }) {
  note.removeAttribute("style");
  if (!scene || !note.firstChild) return;
  const felt = element.getBoundingClientRect();
  const piles = scene.places
    .filter(({ id, cards }) => id.startsWith("pile") && cards.length)
    .map(({ id, cards, down }) => boxOf(scene, { place: id, depth: cards.length - down - 1 }))
    .map((box) => ({ ...box, x: box.x + felt.x, y: box.y + felt.y }));
  const hidden = () => {
    const box = note.getBoundingClientRect();
    return piles.reduce((area, pile) => area + overlap(pile, box), 0);
  };
  let best = { style: "", area: hidden() };
  if (!best.area) return;

  const tallest = piles.reduce((one, other) => (one.height > other.height ? one : other));
  const usual = /** @type {HTMLElement} */ (note.parentElement).getBoundingClientRect();
  const sides = {
    start: tallest.x - usual.left - GAP,
    end: usual.right - tallest.x - tallest.width - GAP,
  };
  const beside = Object.entries(sides)
    .filter(([, width]) => width >= NARROWEST)
    .map(([side, width]) => `justify-self: ${side}; max-width: ${width}px`);
  const overTheHeading = `align-self: start; margin-top: ${GAP - usual.top}px`;
  for (const style of [...beside, overTheHeading]) {
    note.style.cssText = style;
    const area = hidden();
    if (area < best.area) best = { style, area };
  }
  note.style.cssText = best.style;
}

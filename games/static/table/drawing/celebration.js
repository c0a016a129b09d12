/** A win: the cards leap out one by one, wheel round the table and come home. */

/** @import {Board} from "./board.js" */
import { mayAnimate } from "./elements.js";

const LANDING_MS = 320; // For the last card.
const WHEEL_MS = 3600;
const STEP_MS = 26;
const FRAMES = 36;
const TURNS = 1.25;

/** Resolves when the wheel has formed. @param {Board} board */
export async function celebrate({ element, scene, sprites }) {
  if (!scene || !mayAnimate()) return;
  await pause(LANDING_MS);
  element.classList.add("is-celebrating");
  const { width, height } = scene.size;
  const centre = { x: (element.clientWidth - width) / 2, y: (element.clientHeight - height) / 2 };
  const reach = {
    x: Math.min(centre.x - 0.25 * height, 1.5 * centre.y),
    y: Math.min(centre.y, 1.5 * centre.x),
  };
  const topFirst = [...sprites].sort((one, other) => other.seat.index - one.seat.index);
  topFirst.forEach(({ element: card, seat: { point } }, at) => {
    const wheel = Array.from({ length: FRAMES + 1 }, (_, frame) => {
      const turns = (TURNS * frame) / FRAMES - (at / sprites.length) * 0.4;
      const [sin, cos] = [Math.sin(2 * Math.PI * turns), Math.cos(2 * Math.PI * turns)];
      const place = `translate(${centre.x + reach.x * sin}px, ${centre.y - reach.y * cos}px)`;
      return { transform: `${place} rotate(${turns}turn)`, offset: 0.12 + (0.76 * frame) / FRAMES };
    });
    const home = (/** @type {number} */ turns) =>
      `translate(${point.x}px, ${point.y}px) rotate(${turns}turn)`;
    const frames = [{ transform: home(0), easing: "ease-in" }, ...wheel, { transform: home(1) }];
    card.style.zIndex = String(sprites.length - at);
    card.animate(frames, { duration: WHEEL_MS, delay: at * STEP_MS });
  });
  pause(WHEEL_MS + sprites.length * STEP_MS).then(() => element.classList.remove("is-celebrating"));
  await pause(0.55 * WHEEL_MS);
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

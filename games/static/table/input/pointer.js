/** Mouse, touch and pen: a tap, a hold that picks a card up, or a drag. */

/** @import {Point, Spot} from "../types.js" */
/** @import {Board} from "../drawing/board.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Hand} from "./hand.js" */
import { catchUp } from "../drawing/frames.js";
import { boxOf, overlap } from "../drawing/scene.js";
import { STOCK } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { skipMouseEvents } from "./touch.js";

const DRAG_PX = 6;
const SLIP_PX = 14; // A drag this short was a tap with a slip of the finger.
const HOLD_MS = 420;
const CLICK_AFTER_MS = 600;

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {Spot} spot
 * @property {Point} start
 * @property {number} at
 * @property {"pressed" | "held" | "dragged"} stage
 * @property {number} timer
 * @property {number} furthest
 */

/** @param {Controls} controls @param {Board} board @param {Hand} hand */
export function listenToPointer(controls, board, hand) {
  /** @type {Press | null} */
  let press = null;
  let releasedAt = -Infinity;

  function end() {
    if (press?.stage === "dragged") board.release();
    clearTimeout(press?.timer);
    press = null;
    releasedAt = performance.now();
  }

  board.element.addEventListener("pointerdown", (event) => {
    // Straight after a move, the browser has judged by where the buttons were.
    const { clientX, clientY } = event;
    const target = catchUp() ? document.elementFromPoint(clientX, clientY) : event.target;
    const spot = controls.spotOf(target);
    if (press?.stage === "dragged" && press.id !== event.pointerId) return;
    // With two thumbs, one often lands before the other has lifted.
    if (press?.stage === "pressed" && press.id !== event.pointerId) hand.tap(press.spot);
    end();
    if (!spot) return hand.letGo();
    if (event.button === 2) hand.pickUp(spot);
    const onFaceDownCards = !(target instanceof HTMLButtonElement) && !hand.held;
    if (event.button !== 0 || onFaceDownCards) return;
    const timer = setTimeout(() => {
      if (press && !hand.held && hand.pickUp(spot)) press.stage = "held";
    }, HOLD_MS);
    board.rehearse(hand.foresee(spot));
    const start = { x: clientX, y: clientY };
    press = {
      id: event.pointerId,
      spot,
      start,
      at: event.timeStamp,
      stage: "pressed",
      timer,
      furthest: 0,
    };
  });

  // Only mouse events count clicks. This one comes straight after the second pointerdown.
  board.element.addEventListener("mousedown", ({ detail }) => {
    if (detail !== 2 || !press || !board.view || press.spot.place === STOCK) return;
    if (rulesOf(board.view).doubleClickIsOneTap) end();
  });

  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const offset = offsetOf(press, event);
    press.furthest = Math.max(press.furthest, Math.hypot(offset.x, offset.y));
    if (press.stage !== "dragged") {
      const slip = hand.held ? SLIP_PX : DRAG_PX;
      if (press.furthest < slip || !hand.cardAt(press.spot)) return;
      clearTimeout(press.timer);
      hand.letGo();
      hand.pickUp(press.spot, { quietly: true });
      press.stage = "dragged";
    }
    if (!hand.held) return end(); // The game changed under the drag.
    board.carry(press.spot, offset);
    const place = placeUnder(board, hand, press.spot, offset);
    board.mark("over", place && hand.openPlaces().includes(place) ? [{ place, depth: 0 }] : []);
  });

  addEventListener("pointerup", (event) => {
    releasedAt = performance.now();
    if (press?.id !== event.pointerId) return;
    const { spot, stage, furthest, at } = press;
    const offset = offsetOf(press, event);
    end();
    if (stage === "dragged" && furthest >= SLIP_PX) {
      return hand.putDown(placeUnder(board, hand, spot, offset) ?? spot.place);
    }
    // On a busy device the hold's timer can outrun the news that the finger has lifted.
    if (stage === "held" && event.timeStamp - at > 0.9 * HOLD_MS) return;
    if (stage !== "pressed") hand.letGo();
    board.launch(() => hand.tap(spot));
  });

  addEventListener("pointercancel", ({ pointerId }) => {
    if (press?.id !== pointerId) return;
    end();
    hand.letGo();
  });

  // Keys and screen readers click without a pointer.
  controls.element.addEventListener("click", ({ target, detail }) => {
    const spot = controls.spotOf(target);
    if (spot && (!detail || performance.now() - releasedAt > CLICK_AFTER_MS)) hand.tap(spot);
  });
  controls.element.addEventListener("contextmenu", (event) => event.preventDefault());
  skipMouseEvents(board.element);
}

/** @param {Press} press @param {PointerEvent} event */
const offsetOf = ({ start }, event) => ({ x: event.clientX - start.x, y: event.clientY - start.y });

/**
 * Where a dragged card would land: on a legal place that it touches at all, or else on the one
 * that it covers most. Mostly over where it came from, it goes back.
 * @param {Board} board @param {Hand} hand @param {Spot} spot @param {Point} offset
 */
function placeUnder({ scene, view }, hand, spot, offset) {
  const { held } = hand;
  if (!scene || !view || !held) return null;
  const [rules, open, from] = [rulesOf(view), hand.openPlaces(), boxOf(scene, spot)];
  const seat = { x: from.x, y: from.y, ...scene.size };
  const card = { ...seat, x: from.x + offset.x, y: from.y + offset.y };
  if (overlap(card, seat) > 0.65 * seat.width * seat.height) return null;
  const touched = scene.places.flatMap(({ id }) => {
    const [move, box] = [rules.moveTo(held, id), boxOf(scene, { place: id, depth: Infinity })];
    const area = overlap(card, { ...box, height: box.height + 0.15 * seat.height });
    if (!move || !area || id === spot.place) return [];
    const place = rules.destination(move); // Any foundation stands for the card's own.
    return [{ place, area, legal: Number(open.includes(place)) }];
  });
  return touched.sort((one, other) => other.legal - one.legal || other.area - one.area)[0]?.place;
}

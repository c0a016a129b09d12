/** The keyboard. Shortcuts work only while the focus is on the table. */

/** @import {Scene, Spot} from "../types.js" */
/** @import {Board} from "../drawing/board.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Hand} from "./hand.js" */
import { menuAround } from "../../site/js/menus.js";
import { catchUp } from "../drawing/frames.js";
import { STOCK, WASTE, pileId } from "../solitaires/common.js";
import { keyOf } from "./keyboards.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", p: "pause", s: "describe", "?": "keys" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} table
 * @param {{controls: Controls, board: Board, hand: Hand}} parts
 * @param {(action: string) => void} act
 */
export function listenToKeys(table, { controls, board, hand }, act) {
  /** Go to a place. Holding a card, put it there; already there, play its card.
   * @param {string} place @param {Spot | null} at */
  function visit(place, at) {
    const spot = { place, depth: 0 };
    controls.focus(spot);
    if (hand.held || at?.place === place) hand.tap(hand.held || !at ? spot : at);
  }

  /** @param {Scene} scene @param {Spot | null} at */
  function sendHome(scene, at) {
    const home = scene.places.find(({ id }) => id.startsWith("home"));
    if (home && (hand.held || (at && hand.pickUp(at, { quietly: true })))) hand.putDown(home.id);
  }

  /** @param {Scene} scene @param {Spot} at @param {[number, number]} direction */
  function step(scene, at, direction) {
    if (direction[1] && controls.focus({ ...at, depth: at.depth - direction[1] })) return;
    controls.focus({ place: neighbour(scene, at.place, direction), depth: 0 });
  }

  /** What a key does, if anything.
   * @param {string} key @param {Scene} scene @param {Spot | null} at */
  function meaning(key, scene, at) {
    if (key in ARROWS) {
      return () => (at ? step(scene, at, ARROWS[key]) : visit(pileId(0), null));
    }
    if (/^[1-7]$/.test(key)) return () => visit(pileId(Number(key) - 1), at);
    if (key === " " && at) return () => (!hand.held && hand.pickUp(at)) || hand.tap(at);
    if (key === "Escape" && hand.held) return () => hand.putDown(STOCK);
    if (key === "d") return () => hand.tap({ place: STOCK, depth: 0 });
    if (key === "w") return () => visit(WASTE, at);
    if (key === "f") return () => sendHome(scene, at);
    return key in SHORTCUTS ? () => act(SHORTCUTS[key]) : null;
  }

  table.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const typing = event.target instanceof Element && event.target.closest("input, textarea");
    if (event.altKey || typing || menuAround(event.target) || !board.scene) return;
    catchUp(); // This may move the focus.
    const action =
      event.ctrlKey || event.metaKey
        ? "zy".includes(key) && (() => act(key === "y" || event.shiftKey ? "redo" : "undo"))
        : meaning(key, board.scene, controls.spotOf(document.activeElement));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key in ARROWS) action(); // A key left down would run up strokes.
  });
  // Some browsers click a button when Space comes up, whatever was done as it went down.
  controls.element.addEventListener(
    "keyup",
    (event) => event.key === " " && event.preventDefault(),
  );
}

/** The nearest place in a direction, or the same one at the table's edge.
 * @param {Scene} scene @param {string} from @param {[number, number]} direction */
function neighbour({ places }, from, [dx, dy]) {
  const { origin } = places.find(({ id }) => id === from) ?? places[0];
  const ahead = places.flatMap(({ id, origin: { x, y } }) => {
    const along = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return along > 0 ? [{ id, distance: along + 4 * aside }] : [];
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.id ?? from;
}

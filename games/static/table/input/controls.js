/** Unseen buttons over the cards, for pointers, keys and screen readers alike. They take their new
 * places as a flight begins, so a tap during it meets the card that is about to be there. */

/** @import {Place, Scene, Spot, Geometry} from "../types.js" */
/** @import {Board} from "../drawing/board.js" */
import { fill, make, setAttribute } from "../drawing/elements.js";
import { boxOf } from "../drawing/scene.js";
import { cardLabel, placeLabel } from "../page/words.js";
import { STOCK } from "../solitaires/common.js";

export class Controls {
  element = make("div", "controls");
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** What each group was last built from. @type {Map<string, string>} */
  #built = new Map();

  /** @param {Board} board */
  constructor(board) {
    board.element.append(this.element);
    board.addEventListener("scene", () => {
      const { scene } = board;
      if (scene) for (const place of scene.places) this.#build(scene, place);
    });
  }

  /** The card that an element stands for, or its place's top card.
   * @param {EventTarget | null} target @returns {Spot | null} */
  spotOf(target) {
    if (!(target instanceof HTMLElement)) return null;
    const place = target.closest("[data-place]")?.getAttribute("data-place");
    return place ? { place, depth: Number(target.dataset.depth ?? 0) } : null;
  }

  /** Whether there was such a card to focus. @param {Spot} spot */
  focus({ place, depth }) {
    const button = this.#groups.get(place)?.querySelector(`[data-depth="${depth}"]`);
    if (button instanceof HTMLElement) button.focus({ preventScroll: true });
    return Boolean(button);
  }

  /** @param {Scene} scene @param {Place & Geometry} place */
  #build(scene, place) {
    const source = JSON.stringify([place, scene.size]);
    if (this.#built.get(place.id) === source) return;
    this.#built.set(place.id, source);
    const group = this.#groups.get(place.id) ?? this.#newGroup(place.id);
    const box = boxOf(scene, { place: place.id, depth: Infinity });
    fill(group, box);
    setAttribute(group, "aria-label", placeLabel(place));
    // The top card's button is always the same element, so that it keeps the focus.
    const count = Math.max(1, Math.min(place.shown, place.cards.length));
    while (group.children.length < count) group.prepend(newButton(group.children.length));
    while (group.children.length > count) {
      if (group.firstChild === document.activeElement) this.focus({ place: place.id, depth: 0 });
      group.firstChild?.remove();
    }
    for (const button of /** @type {Iterable<HTMLElement>} */ (group.children)) {
      const depth = Number(button.dataset.depth);
      const part = place.id === STOCK ? box : shownPart(scene, place, depth);
      fill(button, { ...part, x: part.x - box.x, y: part.y - box.y });
      setAttribute(button, "aria-label", cardLabel(place, depth));
      setAttribute(
        button,
        "data-holds",
        place.id === STOCK ? "" : (place.cards.at(-1 - depth) ?? ""),
      );
    }
  }

  /** @param {string} id */
  #newGroup(id) {
    const group = this.element.appendChild(make("div", "controls-place"));
    group.setAttribute("role", "group");
    group.dataset.place = id;
    this.#groups.set(id, group);
    return group;
  }
}

/** @param {number} depth */
function newButton(depth) {
  const button = make("button", "controls-card");
  button.type = "button";
  button.tabIndex = depth ? -1 : 0;
  button.dataset.depth = String(depth);
  return button;
}

/** The part of a card that the next one leaves uncovered.
 * @param {Scene} scene @param {Geometry} geometry @param {number} depth */
function shownPart({ size }, { origin, points }, depth) {
  const point = points.at(-1 - depth) ?? origin;
  const next = depth ? (points.at(-depth) ?? point) : point;
  return {
    ...point,
    width: next.x - point.x || size.width,
    height: next.y - point.y || size.height,
  };
}

/** All that is drawn besides the cards: empty places, the stock's count and outlines. */

/** @import {Scene, Spot} from "../types.js" */
import { drawing, showPart } from "../../cards/cards.js";
import { STOCK } from "../solitaires/common.js";
import { fill, make, setAttribute } from "./elements.js";
import { boxOf } from "./scene.js";

export class Markings {
  #count = make("div", "board-count");
  #outlines = make("div", "board-layer");
  under = make("div", "board-layer");
  over = make("div", "board-layer", this.#count, this.#outlines);
  /** @type {{slot: HTMLElement, picture: SVGSVGElement}[]} */
  #slots = [];
  /** @type {Map<string, Spot[]>} */
  #marked = new Map();
  /** @type {Scene | null} */
  #scene = null;

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    scene.places.forEach(({ id, cards, origin, mark = "" }, at) => {
      const { slot, picture } = (this.#slots[at] ??= this.#newSlot());
      fill(slot, { ...origin, ...scene.size });
      if (slot.dataset.mark !== mark) showPart(picture, (slot.dataset.mark = mark));
      if (id === STOCK) setAttribute(this.#count, "data-count", String(cards.length));
    });
    fill(this.#count, boxOf(scene, { place: STOCK, depth: 0 }));
    this.#outline();
  }

  /** @param {string} kind @param {Spot[]} spots */
  mark(kind, spots) {
    if (JSON.stringify(spots) === JSON.stringify(this.#marked.get(kind) ?? [])) return;
    this.#marked.set(kind, spots);
    this.#outline();
  }

  #newSlot() {
    const picture = drawing("-22 -22 44 44", "");
    return { slot: this.under.appendChild(make("div", "board-slot", picture)), picture };
  }

  #outline() {
    const scene = this.#scene;
    if (!scene) return;
    const outlines = [...this.#marked].flatMap(([kind, spots]) =>
      spots.map((spot) => {
        const outline = make("div", `board-mark is-${kind}`);
        fill(outline, boxOf(scene, spot));
        return outline;
      }),
    );
    if (outlines.length || this.#outlines.firstChild) this.#outlines.replaceChildren(...outlines);
  }
}

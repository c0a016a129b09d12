/** The chain in hand, as a badge on Golf's pile. */

/** @import {View} from "../types.js" */
/** @import {Board} from "../drawing/board.js" */
import { gettext } from "../../site/js/gettext.js";
import { fill, make, mayAnimate, setText } from "../drawing/elements.js";
import { boxOf } from "../drawing/scene.js";
import { chainCounter } from "../solitaires/chains.js";
import { WASTE } from "../solitaires/common.js";

const WORTH_TELLING = 3;
const LONG = 6;

export class Chain {
  length = 0;
  #count = chainCounter();
  #badge = make("b", "");
  #shown = 0;

  /** @param {Board} board */
  constructor(board) {
    const frame = board.element.appendChild(make("div", "chain", this.#badge));
    frame.setAttribute("aria-hidden", "true");
    board.addEventListener("scene", () => {
      if (board.scene && this.words) fill(frame, boxOf(board.scene, { place: WASTE, depth: 0 }));
      this.#show();
    });
  }

  /** @param {View} view */
  follow(view) {
    this.length = this.#count(view);
  }

  /** Empty while the chain is short. */
  get words() {
    return this.length < WORTH_TELLING ? "" : gettext("Chain of %(cards)s", { cards: this.length });
  }

  #show() {
    const long = this.length >= LONG;
    setText(this.#badge, this.words);
    this.#badge.classList.toggle("is-long", long);
    if (this.words && this.length > this.#shown && mayAnimate()) {
      this.#badge.animate({ scale: [long ? 1.5 : 1.2, 1] }, { duration: 280, easing: "ease-out" });
    }
    this.#shown = this.length;
  }
}

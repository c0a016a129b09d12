/** One card on the screen. Only transforms and opacity move, so the compositor does the work. */

/** @import {Point} from "../types.js" */
/** @import {Seat} from "./matching.js" */
import { HIDDEN, cardPicture, paint } from "../../cards/cards.js";
import { make } from "./elements.js";
import { afterPaint } from "./frames.js";

const FLIP_MS = 240;
const BURIED_UNDER = 2; // The card under the top one shows as soon as that is lifted.

export class Sprite {
  #face = cardPicture("");
  #back = cardPicture(HIDDEN);
  #body = make("div", "sprite-body", this.#face, this.#back);
  element = make("div", "sprite", this.#body);
  #painted = "";
  #large = false;
  #placed = "";
  /** How far the player has carried it from its seat. @type {Point | null} */
  #carried = null;
  /** Cards in the air lie over those at rest, and later flights over earlier ones. */
  #flight = 0;
  #buried = false;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  /** @param {Seat} seat @param {{large: boolean, flight: number, delay?: number}} how */
  take(seat, { large, flight, delay = 0 }) {
    const old = this.seat;
    this.seat = seat;
    if (flight && (old.place !== seat.place || old.index !== seat.index)) this.#flight = flight;
    if (delay) this.element.style.transitionDelay = `${delay}ms`;
    this.#large = large;
    // A card that turns up shows its back at first, so its face can miss a frame.
    if (flight && seat.up && !old.up) afterPaint(() => this.#paint());
    else this.#paint();
    if (flight && old.up !== seat.up) this.#flip(delay);
    this.#place();
    // In a flight nothing new is buried, as the cards that are to cover it are still in the air.
    if (!flight) this.#settle();
    else if (this.#buried) this.#surface();
  }

  /** @param {Point | null} offset @param {number} flight */
  carry(offset, flight) {
    if (!offset && !this.#carried) return;
    [this.#carried, this.#flight] = [offset, flight];
    this.element.style.transitionDelay = "";
    this.#place();
  }

  land() {
    if (!this.#carried) this.#settle();
    if (this.#carried || !this.#flight) return;
    this.#flight = 0;
    this.element.style.transitionDelay = "";
    this.#place();
  }

  shake() {
    const frames = [0, -7, 6, -4, 3, 0].map((share) => ({ translate: `${share}% 0` }));
    this.#body.animate(frames, { duration: 320, easing: "ease-out" });
  }

  /** Glide part of the way along a move and back. @param {Point} by */
  nudge(by) {
    const there = `${by.x}px ${by.y}px`;
    const frames = [{ translate: "0 0" }, { translate: there }, { translate: "0 0" }];
    this.#body.animate(
      frames.map((frame) => ({ ...frame, easing: "ease-in-out" })),
      700,
    );
  }

  #paint() {
    if (!this.seat.up) return;
    const card = this.seat.card === HIDDEN ? "" : this.seat.card;
    const large = this.#large;
    if (this.#painted === card + large) return;
    this.#painted = card + large;
    paint(this.#face, card, large);
  }

  #settle() {
    this.#bury(this.seat.squared && this.seat.cover >= BURIED_UNDER);
  }

  #surface() {
    const { cover, squared } = this.seat;
    if (!cover || !squared || this.#flight) this.#bury(false);
    else if (cover < BURIED_UNDER) afterPaint(() => this.#bury(false));
  }

  /** A card that cannot be seen is left out of every frame's work. @param {boolean} buried */
  #bury(buried) {
    if (buried !== this.#buried) this.element.classList.toggle("is-buried", buried);
    this.#buried = buried;
  }

  /** @param {number} delay */
  #flip(delay) {
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: FLIP_MS, delay, fill: "backwards" };
    const [from, to] = this.seat.up ? [1, 0] : [0, 1];
    this.#body.animate(
      { scale: ["1 1", "0 1.08", "1 1"], easing: ["ease-in", "ease-out"] },
      timing,
    );
    this.#back.animate({ opacity: [from, from, to, to], offset: [0, 0.5, 0.5, 1] }, timing);
  }

  #place() {
    const { element, seat } = this;
    const [x, y] = [seat.point.x + (this.#carried?.x ?? 0), seat.point.y + (this.#carried?.y ?? 0)];
    const placed = [x, y, seat.index, seat.up, seat.squared, this.#flight, !this.#carried].join();
    if (placed === this.#placed) return; // As it is for most cards, at every move.
    this.#placed = placed;
    element.style.transform = `translate(${x}px, ${y}px)`;
    element.style.zIndex = String(1 + seat.index + 64 * this.#flight);
    element.classList.toggle("is-down", !seat.up);
    element.classList.toggle("is-squared", seat.squared && !this.#flight);
    element.classList.toggle("is-carried", this.#carried !== null);
  }
}

/** One card on the screen. Only transforms and opacity move, so the compositor does the work. */

/** @import {Point} from "../types.js" */
/** @import {Seat} from "./matching.js" */
import { HIDDEN, cardPicture, paint } from "../../cards/cards.js";
import { make } from "./elements.js";

const FLIP_MS = 240;
const BURIED_UNDER = 2; // The card under the top one shows as soon as that is lifted.

/** @param {Seat} from @param {Seat} to */
const changesPlace = (from, to) => from.place !== to.place || from.index !== to.index;

/** @param {Seat} from @param {Seat} to */
const moves = (from, to) => from.point.x !== to.point.x || from.point.y !== to.point.y;

export class Sprite {
  #face = cardPicture("");
  #back = cardPicture(HIDDEN);
  #body = make("div", "sprite-body", this.#face, this.#back);
  element = make("div", "sprite", this.#body);
  #painted = "";
  #placed = "";
  #dressed = "";
  /** Whether it has been drawn face up, which its seat can be ahead of. */
  #up;
  /** How far the player has carried it from its seat. @type {Point | null} */
  #carried = null;
  /** Cards in the air lie over those at rest, and later flights over earlier ones. */
  #flight = 0;
  #buried = false;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.#up = seat.up;
  }

  /** Set off for a seat, and leave all that needs painting to `dress`.
   * @param {Seat} seat @param {number} flight 0 to jump there. */
  take(seat, flight, delay = 0) {
    const old = this.seat;
    this.seat = seat;
    if (flight && changesPlace(old, seat)) {
      this.#flight = flight;
      this.#stack();
    }
    if (!this.#placed || moves(old, seat)) this.#place(delay);
  }

  /** Get ready for a seat, without moving. Whether it lies elsewhere.
   * @param {Seat} seat @param {number} flight */
  rehearse(seat, flight) {
    if (!moves(this.seat, seat)) return false;
    if (changesPlace(this.seat, seat)) this.#flight = flight;
    this.#bury(false);
    this.#restyle();
    return true;
  }

  /** @param {Point} point */
  headFor({ x, y }, delay = 0) {
    const placed = `translate(${x}px, ${y}px)`;
    if (placed === this.#placed) return;
    this.element.style.transitionDelay = delay ? `${delay}ms` : "";
    this.element.style.transform = this.#placed = placed;
  }

  /** Look as its seat says. @param {{large: boolean, flying: boolean, delay?: number}} how */
  dress({ large, flying, delay = 0 }) {
    const { up, cover, squared } = this.seat;
    this.#paint(large);
    if (flying && up !== this.#up) this.#flip(delay);
    this.#up = up;
    this.#place();
    this.#restyle();
    // In a flight nothing new is buried, as the cards that are to cover it are still in the air.
    if (!flying) this.#settle();
    else if (cover < BURIED_UNDER || !squared || this.#flight) this.#bury(false);
  }

  /** @param {Point | null} offset @param {number} flight */
  carry(offset, flight) {
    if (!offset && !this.#carried) return;
    [this.#carried, this.#flight] = [offset, flight];
    this.#place();
    this.#restyle();
  }

  land() {
    if (!this.#carried) this.#settle();
    if (this.#carried || !this.#flight) return;
    this.#flight = 0;
    this.#restyle();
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

  /** @param {boolean} large */
  #paint(large) {
    if (!this.seat.up) return;
    const card = this.seat.card === HIDDEN ? "" : this.seat.card;
    if (this.#painted === card + large) return;
    this.#painted = card + large;
    paint(this.#face, card, large);
  }

  #settle() {
    this.element.classList.toggle("is-turning", false);
    this.#bury(this.seat.squared && this.seat.cover >= BURIED_UNDER);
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
    this.element.classList.add("is-turning");
    this.#body.animate(
      { scale: ["1 1", "0 1.08", "1 1"], easing: ["ease-in", "ease-out"] },
      timing,
    );
    this.#back.animate({ opacity: [from, from, to, to], offset: [0, 0.5, 0.5, 1] }, timing);
  }

  #place(delay = 0) {
    const { x, y } = this.seat.point;
    this.headFor({ x: x + (this.#carried?.x ?? 0), y: y + (this.#carried?.y ?? 0) }, delay);
  }

  #stack() {
    this.element.style.zIndex = String(1 + this.seat.index + 64 * this.#flight);
    this.#dressed = "";
  }

  #restyle() {
    const { element, seat } = this;
    const dressed = [seat.index, this.#up, seat.squared, this.#flight, !this.#carried].join();
    if (dressed === this.#dressed) return; // As it is for most cards, at every move.
    this.#stack();
    this.#dressed = dressed;
    element.classList.toggle("is-down", !this.#up);
    element.classList.toggle("is-squared", seat.squared && !this.#flight);
    element.classList.toggle("is-carried", this.#carried !== null);
  }
}

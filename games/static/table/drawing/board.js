/** The cards on the felt. Give it a view and it animates to it; it takes no input. */

/** @import {Point, Scene, Spot, View} from "../types.js" */
/** @import {Seat} from "./matching.js" */
import { STOCK, movedCard, spotOf } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { make, mayAnimate } from "./elements.js";
import { afterPaint } from "./frames.js";
import { Markings } from "./markings.js";
import { follow, seatsOf } from "./matching.js";
import { boxOf, sceneOf } from "./scene.js";
import { Sprite } from "./sprite.js";

const FLIGHT_MS = 300; // A little over the transition in board.css.
const DEAL_STEP_MS = 20;
const PRESS_MS = 50; // With a flight's time added, longer than any tap.

/** @typedef {{leftHand?: boolean, largeIndex?: boolean, thumb?: boolean}} Options */

/** Fires "scene" whenever the cards have new places. */
export class Board extends EventTarget {
  /** @type {View | null} */
  view = null;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Sprite[]} */
  sprites = [];
  #cards = make("div", "board-layer");
  #markings = new Markings();
  #room;
  #flying = false;
  /** @type {[Sprite, Point][]} */
  #rehearsed = [];
  #flights = 0;
  #landing = 0;
  #landsAt = 0;

  /** @param {HTMLElement} element Sized by its page's styles. @param {Options} options */
  constructor(element, options = {}) {
    super();
    this.element = element;
    this.#room = { width: 0, height: 0, leftHand: false, largeIndex: false, ...options };
    const picture = make(
      "div",
      "board-layer",
      this.#markings.under,
      this.#cards,
      this.#markings.over,
    );
    picture.setAttribute("aria-hidden", "true");
    element.classList.add("board");
    element.prepend(picture);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(element);
  }

  /** @param {Options} options */
  configure(options) {
    Object.assign(this.#room, options);
    if (this.view) this.show(this.view);
  }

  /** In a hurry, a flight's first frame changes only transforms, so that nothing is laid out or
   * painted. The rest follows that frame. @param {View} view */
  show(view, { animate = true, hurry = false } = {}) {
    const flying = animate && mayAnimate() && this.sprites.length > 0;
    const scene = this.#setScene(view, flying);
    const seats = seatsOf(scene);
    if (!this.sprites.length) this.#makeSprites(seats);
    const next = this.#follow(seats);
    const flight = flying ? this.#takeOff(0) : 0;
    this.sprites.forEach((sprite, at) => sprite.take(next[at], flight));
    if (flying && hurry) afterPaint(this.#complete);
    else this.#complete();
  }

  /** Work out the flight to a view that a tap is about to bring, while the finger is still down.
   * @param {View | null} view */
  rehearse(view) {
    this.#rehearsed = [];
    if (!view || !mayAnimate()) return;
    const next = this.#follow(seatsOf(sceneOf(view, this.#room)));
    const flight = this.#takeOff(PRESS_MS);
    this.sprites.forEach((sprite, at) => {
      if (sprite.rehearse(next[at], flight)) this.#rehearsed.push([sprite, next[at].point]);
    });
    this.#setFlying(true);
  }

  /** Start the rehearsed flight, and make its move once that shows. @param {() => void} move */
  launch(move) {
    const flights = this.#rehearsed.splice(0);
    if (!flights.length) return move();
    for (const [sprite, point] of flights) sprite.headFor(point);
    afterPaint(move);
    afterPaint(this.#complete); // Which brings the cards back if the move is not made after all.
  }

  /** Show a first view by dealing its cards from the stock, row by row. @param {View} view */
  deal(view) {
    if (!mayAnimate() || this.sprites.length) return this.show(view);
    const scene = this.#setScene(view, false);
    const seats = seatsOf(scene).sort((one, other) => one.index - other.index);
    const point = boxOf(scene, { place: STOCK, depth: 0 });
    const { large } = scene.size;
    this.#makeSprites(
      seats.map((seat) => ({ ...seat, place: STOCK, up: false, squared: true, cover: 0, point })),
    );
    for (const sprite of this.sprites) sprite.take(sprite.seat, 0);
    this.#dress();
    this.element.getBoundingClientRect(); // A transition starts only from a computed place.
    this.#setFlying(true);
    const flight = this.#takeOff(seats.length * DEAL_STEP_MS);
    let dealt = 0;
    seats.forEach((seat, at) => {
      const delay = seat.place === STOCK ? 0 : ++dealt * DEAL_STEP_MS;
      this.sprites[at].take(seat, flight, delay);
      this.sprites[at].dress({ large, flying: true, delay });
    });
    this.dispatchEvent(new Event("scene"));
  }

  /** Outline some cards or empty places, in place of earlier marks of the same kind.
   * @param {"from" | "to" | "held" | "open" | "over" | "guide"} kind @param {Spot[]} spots */
  mark(kind, spots) {
    this.#markings.mark(kind, spots);
  }

  /** Point at a move's card and at its place, or at nothing. @param {string | null} move */
  point(move) {
    const { scene, view } = this;
    if (!scene || !view) return;
    const card = move && movedCard(move);
    const from = card ? spotOf(scene.places, card) : { place: STOCK, depth: 0 };
    const to = card && { place: rulesOf(view).destination(move), depth: 0 };
    this.mark("from", move && from ? [from] : []);
    this.mark("to", to ? [to] : []);
    if (!from || !to || !mayAnimate()) return;
    const [start, end] = [boxOf(scene, from), boxOf(scene, to)];
    const share = (0.3 * scene.size.width) / (Math.hypot(end.x - start.x, end.y - start.y) || 1);
    const by = { x: (end.x - start.x) * share, y: (end.y - start.y) * share };
    for (const sprite of this.#spritesAt(from)) sprite.nudge(by);
  }

  /** Hold a card and those on it away from their seats. @param {Spot} spot @param {Point} offset */
  carry(spot, offset) {
    for (const sprite of this.#spritesAt(spot)) sprite.carry(offset, this.#flights + 100);
  }

  release() {
    const flight = this.#takeOff(0);
    this.#setFlying(mayAnimate());
    for (const sprite of this.sprites) sprite.carry(null, mayAnimate() ? flight : 0);
  }

  /** @param {Spot} spot */
  shake(spot) {
    if (mayAnimate()) for (const sprite of this.#spritesAt(spot)) sprite.shake();
  }

  /** @param {Spot} spot */
  #spritesAt({ place, depth }) {
    const sprites = this.sprites.filter(({ seat }) => seat.place === place);
    return sprites.filter(({ seat }) => seat.index >= sprites.length - 1 - depth);
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === this.#room.width && height === this.#room.height) return;
    Object.assign(this.#room, { width, height });
    if (this.view) this.show(this.view, { animate: false });
  }

  /** @param {Seat[]} seats */
  #makeSprites(seats) {
    this.sprites = seats.map((seat) => new Sprite(seat));
    this.#cards.replaceChildren(...this.sprites.map(({ element }) => element));
  }

  /** Number a new flight, and land every card once the last has ended. @param {number} delay */
  #takeOff(delay) {
    const due = Math.max(this.#landsAt, performance.now() + delay + FLIGHT_MS);
    this.#landsAt = due;
    clearTimeout(this.#landing);
    this.#landing = setTimeout(() => {
      this.#flights = 0;
      for (const sprite of this.sprites) sprite.land();
    }, due - performance.now());
    return ++this.#flights;
  }

  /** @param {View} view @param {boolean} flying */
  #setScene(view, flying) {
    const scene = sceneOf(view, this.#room);
    const { width, height } = scene.size;
    if (width !== this.scene?.size.width) {
      this.element.style.setProperty("--card-width", `${width}px`);
      this.element.style.setProperty("--card-height", `${height}px`);
    }
    [this.view, this.scene, this.#rehearsed] = [view, scene, []];
    this.#setFlying(flying);
    return scene;
  }

  /** @param {boolean} flying */
  #setFlying(flying) {
    this.#flying = flying;
    this.element.classList.toggle("is-still", !flying);
  }

  /** @param {Seat[]} seats */
  #follow(seats) {
    return follow(
      this.sprites.map(({ seat }) => seat),
      seats,
    );
  }

  #complete = () => {
    this.#dress();
    this.dispatchEvent(new Event("scene"));
  };

  #dress() {
    const { scene } = this;
    if (!scene) return;
    this.#markings.draw(scene);
    const how = { large: scene.size.large, flying: this.#flying };
    for (const sprite of this.sprites) sprite.dress(how);
  }
}

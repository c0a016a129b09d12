/** A replay to step, scrub or play through. */

/** @import {View} from "../table/types.js" */
import { api } from "../site/js/api.js";
import { gettext, pgettext } from "../site/js/gettext.js";
import { toast } from "../site/js/toast.js";
import { find, make } from "../table/drawing/elements.js";
import { stillBoard } from "./still-board.js";

/**
 * @typedef {object} Frame The table after one step.
 * @property {View} view
 * @property {string} label
 * @property {string} words
 * @property {string} [move]
 * @property {keyof typeof OUTLOOKS} [outlook]
 * @property {boolean} [losing]
 * @property {number} [ms] On the player's clock, in a whole run.
 *
 * @typedef {{title: string, frames: Frame[], start: number}} Playback
 */

const STEP_MS = 700;
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };
const OUTLOOKS = {
  winnable: { words: gettext("Still winnable"), tone: "good" },
  lost: { words: pgettext("a position", "Lost"), tone: "bad" },
  unknown: { words: pgettext("a position", "Unknown"), tone: "gold" },
};

/** @param {number} ms */
const clock = (ms) => `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/** @param {Frame | undefined} next */
function whatComes(next) {
  if (!next) return gettext("The end of this line.");
  const values = { move: next.words };
  return next.losing ? gettext("Next, the losing move: %(move)s.", values) : gettext("Next: %(move)s.", values);
}

export class Viewer {
  element = find("#viewer");
  /** Whether the player has moved it since it was loaded. */
  touched = false;
  at = 0;
  #board = stillBoard(find("#viewer-board"));
  #scrub = /** @type {HTMLInputElement} */ (find("#viewer-scrub"));
  #moves = find("#viewer-moves");
  /** @type {Frame[]} */
  #frames = [];
  #timer = 0;
  #loads = 0;

  constructor() {
    this.#scrub.addEventListener("input", () => this.#goByHand(this.#scrub.valueAsNumber));
    this.element.addEventListener("click", ({ target }) => {
      const data = target instanceof Element ? target.closest("button")?.dataset : undefined;
      if (data?.frame) this.#goByHand(Number(data.frame));
      else if (data?.step) this.#step(data.step);
    });
    this.element.addEventListener("keydown", (event) => {
      const step = KEYS[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#step(step);
    });
  }

  /** Whether it loaded, and was not overtaken. @param {string} url */
  async load(url, { keepPlace = false } = {}) {
    const load = ++this.#loads;
    /** @type {Playback | void} */
    const playback = await api("GET", url).catch((error) => toast(error.message));
    if (!playback || load !== this.#loads) return false;
    const at = keepPlace && this.touched ? this.at : playback.start;
    if (!keepPlace) this.pause();
    this.#frames = playback.frames;
    find("#viewer-title").textContent = playback.title;
    this.#listMoves();
    this.#colourTrack();
    this.#go(at, false);
    return true;
  }

  play() {
    this.pause();
    if (this.at === this.#frames.length - 1) this.#go(0, false);
    this.#setPlaying(true);
    this.#timer = setInterval(() => {
      this.#go(this.at + 1);
      if (this.at === this.#frames.length - 1) this.pause();
    }, STEP_MS);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#setPlaying(false);
  }

  /** A screen reader would fall behind a replay that is playing. @param {boolean} playing */
  #setPlaying(playing) {
    this.element.classList.toggle("is-playing", playing);
    find(".viewer-caption").setAttribute("aria-live", playing ? "off" : "polite");
  }

  /** @param {string} step */
  #step(step) {
    this.touched = true;
    /** @type {Record<string, number>} */
    const places = { first: 0, back: this.at - 1, on: this.at + 1, last: Infinity };
    if (step in places) this.#goByHand(places[step]);
    else if (this.#timer) this.pause();
    else this.play();
  }

  /** @param {number} to */
  #goByHand(to) {
    this.touched = true;
    this.pause();
    this.#go(to, Math.abs(to - this.at) === 1);
  }

  /** @param {number} to */
  #go(to, animate = true) {
    if (!this.#frames.length) return;
    this.at = Math.max(0, Math.min(to, this.#frames.length - 1));
    const [frame, next] = this.#frames.slice(this.at);
    this.#board.show(frame.view, { animate });
    this.#board.point(this.#timer ? null : (next?.move ?? null));
    this.#caption(frame, next);
    this.#markCurrentMove();
  }

  /** @param {Frame} frame @param {Frame | undefined} next */
  #caption(frame, next) {
    const steps = this.#frames.length - 1;
    const timed = frame.ms !== undefined;
    const values = { number: this.at, total: steps };
    const after = timed ? gettext("After step %(number)s of %(total)s", values) : gettext("After move %(number)s of %(total)s", values);
    const place = this.at ? after : gettext("The deal");
    find("#viewer-place").textContent = place;
    this.#scrub.valueAsNumber = this.at;
    this.#scrub.setAttribute("aria-valuetext", place);
    const { words, tone } = frame.outlook ? OUTLOOKS[frame.outlook] : { words: timed ? clock(frame.ms ?? 0) : "", tone: "" };
    Object.assign(find("#viewer-outlook"), { textContent: words, className: `badge ${tone}`, hidden: !words });
    const coming = find("#viewer-next");
    coming.textContent = whatComes(next);
    coming.classList.toggle("is-losing", Boolean(next?.losing));
  }

  #listMoves() {
    const chips = this.#frames.map(({ label, words, outlook, losing }, at) => {
      const chip = make("button", losing ? "is-losing" : "", label);
      const marks = [label, at ? `${at}, ${words}` : "", losing ? gettext("the losing move") : outlook && OUTLOOKS[outlook].words];
      Object.assign(chip.dataset, { frame: at }, outlook && { outlook });
      chip.setAttribute("aria-label", marks.filter(Boolean).join(", "));
      chip.tabIndex = -1;
      return chip;
    });
    this.#moves.replaceChildren(...chips);
  }

  #markCurrentMove() {
    const hadFocus = this.#moves.contains(document.activeElement);
    const before = this.#moves.querySelector("[aria-current]");
    before?.removeAttribute("aria-current");
    before?.setAttribute("tabindex", "-1");
    const chip = /** @type {HTMLElement} */ (this.#moves.children[this.at]);
    chip.setAttribute("aria-current", "step");
    chip.tabIndex = 0;
    if (hadFocus) chip.focus({ preventScroll: true });
    this.#moves.scrollLeft = chip.offsetLeft + (chip.offsetWidth - this.#moves.clientWidth) / 2;
  }

  #colourTrack() {
    const steps = this.#frames.length - 1;
    const count = (/** @type {string} */ wanted) => this.#frames.filter(({ outlook }) => outlook === wanted).length;
    const share = (/** @type {number} */ frames) => `${(100 * (frames - 0.5)) / Math.max(1, steps)}%`;
    this.#scrub.max = String(steps);
    this.#scrub.style.setProperty("--winnable", share(count("winnable")));
    this.#scrub.style.setProperty("--lost", share(steps + 1 - count("lost")));
  }
}

/** What the table tells the player: a note on the felt, and the log that screen readers speak. */

import { gettext, oneOf } from "../../site/js/gettext.js";
import { find, make } from "../drawing/elements.js";
import { sound } from "./sound.js";

const READING_MS = 2200;
const MS_A_LETTER = 40;
const LINES_KEPT = 12;
// The move is drawn first, and is often spoken together with the card that it turns up.
const SPEAK_AFTER_MS = 80;

/**
 * @typedef {object} Details
 * @property {string} [title] A word or two set before the text.
 * @property {Record<string, () => void>} [offers] Buttons, by their labels.
 * @property {boolean} [stays] Until the next move, not only for as long as it takes to read.
 */

export class Notices {
  #note = find("#note");
  #area = find(".notes");
  #log = find("#spoken");
  #timer = 0;
  /** @type {(string | (() => string))[]} */
  #unsaid = [];

  /** For screen readers only. Words that take work to find can be given as a function.
   * @param {string | (() => string)} text */
  say(text) {
    if (this.#unsaid.push(text) === 1) setTimeout(() => this.#speak(), SPEAK_AFTER_MS);
  }

  #speak() {
    const texts = this.#unsaid.splice(0).map((text) => (typeof text === "string" ? text : text()));
    const line = texts.filter(Boolean).join(" ");
    if (line) this.#log.append(make("p", "", line));
    if (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** @param {string} text @param {Details} details */
  show(text, { title = "", offers = {}, stays = false } = {}) {
    this.clear();
    const buttons = Object.entries(offers).map(([label, accept], at) => {
      const button = make("button", `button small${at ? "" : " primary"}`, label);
      button.addEventListener("click", () => {
        this.clear();
        accept();
      });
      return button;
    });
    const words = make("p", "", ...(title ? [make("strong", "", title), " "] : []), text);
    this.#note.append(words, ...(buttons.length ? [make("div", "actions", ...buttons)] : []));
    const choose = () => gettext("Choose %(buttons)s.", { buttons: oneOf(Object.keys(offers)) });
    this.say([title, text, buttons.length ? choose() : ""].join(" ").trim());
    if (stays || buttons.length) this.#note.append(this.#closeButton());
    else this.#timer = setTimeout(() => this.clear(), READING_MS + MS_A_LETTER * text.length);
  }

  #closeButton() {
    const button = make("button", "note-close", "×");
    button.setAttribute("aria-label", gettext("Dismiss"));
    button.addEventListener("click", () => this.clear());
    return button;
  }

  /** Keep notes off the cards at the bottom of the felt. @param {number} height */
  keepClear(height) {
    this.#area.style.marginBottom = `${height}px`;
  }

  /** @param {string} why */
  refuse(why) {
    this.show(why);
    sound("refuse");
  }

  /** Clear the note if it still says this. @param {string} text */
  withdraw(text) {
    if (this.#note.textContent?.includes(text)) this.clear();
  }

  clear() {
    clearTimeout(this.#timer);
    if (this.#note.contains(document.activeElement)) find("#board").focus();
    if (this.#note.firstChild) this.#note.replaceChildren();
  }
}

/** Small helpers for making and placing elements. */

/** @import {Box} from "../types.js" */

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !REDUCED_MOTION.matches;

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** An element that the page's template is known to have. @param {string} selector */
export function find(selector, /** @type {ParentNode} */ within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {string} selector @returns {HTMLElement[]} */
export const findAll = (selector, /** @type {ParentNode} */ within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/** @type {WeakMap<HTMLElement, string>} */
const boxes = new WeakMap();

/** @param {HTMLElement} element @param {Box} box */
export function fill(element, { x, y, width, height }) {
  const box = `${x} ${y} ${width} ${height}`;
  if (boxes.get(element) === box) return;
  boxes.set(element, box);
  element.style.translate = `${x}px ${y}px`;
  element.style.width = `${width}px`;
  element.style.height = `${height}px`;
}

/** Writing the same text again would cost a layout.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {string} name @param {string} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

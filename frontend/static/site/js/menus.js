/** Menus, which are `popover` elements: a tap that closes one does nothing else, and they work in
 * browsers that have no popovers, by the class `is-open`. */

const NATIVE = "popover" in HTMLElement.prototype;
const OPEN = NATIVE ? ":popover-open" : "[popover].is-open";
const DOUBLE_TAP = { ms: 350, px: 24 };
const CLICK_AFTER_MS = 600;
const LIFTS = ["pointerup", "pointercancel"];
const REST_OF_A_TAP = [...LIFTS, "mousedown", "mouseup", "touchend", "contextmenu", "click"];

/** The open menu that an element is in. @param {EventTarget | null} target */
export const menuAround = (target) => (target instanceof Element ? target.closest(OPEN) : null);

/** @param {Element | null} menu */
export function closeMenu(menu) {
  if (!(menu instanceof HTMLElement)) return;
  if (NATIVE) menu.hidePopover();
  else menu.classList.remove("is-open");
}

/** The menu that a button opens and closes. @param {EventTarget | null} target */
function menuOf(target) {
  const button = target instanceof Element ? target.closest("[popovertarget]") : null;
  return document.getElementById(button?.getAttribute("popovertarget") ?? "");
}

/** Until when events belong to a tap that has done its work. */
let spentUntil = 0;
/** The last click in a menu or a dialog. @type {{layer: Element, click: MouseEvent} | null} */
let last = null;

/** The second half of a double tap, whose first closed what it was aimed at.
 * @param {PointerEvent} press */
function fallsThrough({ timeStamp, clientX, clientY }) {
  if (!last || last.layer.matches(`dialog[open], ${OPEN}`)) return false;
  const distance = Math.hypot(clientX - last.click.clientX, clientY - last.click.clientY);
  return timeStamp - last.click.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.px;
}

/** @param {Event} event */
function swallow(event) {
  event.stopImmediatePropagation();
  if (event.cancelable) event.preventDefault();
}

/** @param {PointerEvent} event */
function pressed(event) {
  const [open, { target }] = [document.querySelector(OPEN), event];
  const outside = open !== null && open !== menuAround(target) && open !== menuOf(target);
  const spent = outside || fallsThrough(event);
  spentUntil = spent ? Infinity : 0;
  if (outside) closeMenu(open);
  if (spent) swallow(event);
}

/** @param {Event} event */
function followed(event) {
  // A click from the keys has no press before it.
  const unpressed = event.type === "click" && event instanceof MouseEvent && !event.detail;
  if (event.timeStamp < spentUntil && !unpressed) {
    if (LIFTS.includes(event.type)) spentUntil = event.timeStamp + CLICK_AFTER_MS;
    return swallow(event);
  }
  if (event.type !== "click" || !(event instanceof MouseEvent)) return;
  const layer = event.target instanceof Element && event.target.closest(`dialog, ${OPEN}`);
  last = layer ? { layer, click: event } : null;
}

addEventListener("pointerdown", pressed, { capture: true });
for (const type of REST_OF_A_TAP) addEventListener(type, followed, { capture: true });

if (!NATIVE) {
  addEventListener("click", ({ target }) => menuOf(target)?.classList.toggle("is-open"));
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu(document.querySelector(OPEN)));
}

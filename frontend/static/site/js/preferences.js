/** The player's preferences. An input with data-preference="NAME" shows and sets one. */

import { api } from "./api.js";
import { gettext } from "./gettext.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} four_colour
 * @property {boolean} large_index
 * @property {boolean} left_hand
 * @property {boolean} classic_stock
 * @property {boolean} sound
 * @property {boolean} haptics
 * @property {boolean} safe_home
 * @property {boolean} winnable_light
 * @property {string[]} guide_seen The games whose guided start is done with.
 */

/** @type {Preferences} */
export const preferences = JSON.parse(document.getElementById("preferences")?.textContent ?? "{}");

let saving = Promise.resolve(true);

/**
 * Takes effect at once, and fires "preferences" on the document. A listener that cancels it takes
 * on the saving.
 * @param {Partial<Preferences>} changes
 * @returns {Promise<boolean>} Whether the server has kept them.
 */
export function setPreferences(changes) {
  Object.assign(preferences, changes);
  for (const [name, value] of Object.entries(changes)) show(name, value);
  const event = new CustomEvent("preferences", { detail: changes, cancelable: true });
  if (!document.dispatchEvent(event)) return Promise.resolve(false);
  // One at a time, so that the last choice wins and a new visitor becomes only one guest.
  saving = saving.then(() => save(changes));
  return saving;
}

/** @param {Partial<Preferences>} changes */
async function save(changes) {
  try {
    await api("PATCH", "/api/preferences", changes);
    return true;
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    toast(gettext("That setting was not saved. %(why)s", { why }));
    return false;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function show(name, value) {
  const attribute = `data-${name.replaceAll("_", "-")}`;
  if (typeof value === "boolean") document.documentElement.toggleAttribute(attribute, value);
  if (typeof value === "string") document.documentElement.setAttribute(attribute, value);
  for (const input of document.querySelectorAll(`input[data-preference="${name}"]`)) {
    if (input instanceof HTMLInputElement) {
      input.checked = input.type === "radio" ? input.value === value : value === true;
    }
  }
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.preference) return;
  const value = target.type === "radio" ? target.value : target.checked;
  setPreferences({ [target.dataset.preference]: value });
});

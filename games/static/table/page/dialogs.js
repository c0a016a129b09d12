/** The page's dialogs, one at a time. */

import { find, findAll } from "../drawing/elements.js";

export function closeDialogs() {
  for (const open of findAll("dialog[open]")) /** @type {HTMLDialogElement} */ (open).close("");
}

/** Resolves to the value of the button that closed it, or to "". @param {string} id
 * @returns {Promise<string>} */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${id}`));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const closed = () => {
      // The button that opened it may have been in the menu, which has closed since.
      if (!find("#table").contains(document.activeElement)) find("#board").focus();
      resolve(dialog.returnValue);
    };
    dialog.addEventListener("close", closed, { once: true });
  });
}

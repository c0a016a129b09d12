/** What every page can ask for by an attribute: `data-open="ID"` and `data-close` for dialogs, and
 * `data-copy="ID"` to copy a field. */

import { gettext } from "./gettext.js";
import "./history.js";
import "./menus.js";
import { toast } from "./toast.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast(gettext("Copied."));
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    field.focus();
    field.select();
    toast(gettext("The text is selected, ready for you to copy."));
  }
}

/**
 * The element whose id the nearest such attribute gives.
 * @param {Element} clicked
 * @param {string} attribute
 */
function namedBy(clicked, attribute) {
  const id = clicked.closest(`[${attribute}]`)?.getAttribute(attribute);
  return id ? document.getElementById(id) : null;
}

// On a phone, what a form was refused for may be far down the page.
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-close]")) target.closest("dialog")?.close();
  const dialog = namedBy(target, "data-open");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
  const field = namedBy(target, "data-copy");
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) copy(field);
});

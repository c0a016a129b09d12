/** The password is typed only once, so the player may look at it. */

const box = /** @type {HTMLInputElement} */ (document.getElementById("show-password"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("id_password1"));

/** @param {boolean} shown */
function show(shown) {
  box.checked = shown;
  field.type = shown ? "text" : "password";
}

// As plain text, it would be corrected by a phone's keyboard and sent to a spelling service.
Object.assign(field, { spellcheck: false, autocapitalize: "none" });
field.setAttribute("autocorrect", "off");
box.addEventListener("change", () => show(box.checked));
// A browser remembers what is sent from a text field, and offers it to the next person.
field.form?.addEventListener("submit", () => show(false));

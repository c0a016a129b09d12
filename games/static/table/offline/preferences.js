/** An offline page is the same for everybody, so the player's preferences come from the device. */

import { setPreferences } from "../../site/js/preferences.js";
import { changeShelf, shelf } from "./storage.js";

// No request is made. What changes here is saved when the signal returns.
document.addEventListener("preferences", (event) => event.preventDefault());
setPreferences({ ...shelf().preferences, ...shelf().unsaved });
document.addEventListener("preferences", (event) => {
  changeShelf({ unsaved: { ...shelf().unsaved, .../** @type {CustomEvent} */ (event).detail } });
});

// Another tab may sign out.
const { player } = shelf();
addEventListener("storage", () => shelf().player !== player && location.reload());

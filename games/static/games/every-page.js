/** Makes the device ready for a lost signal, once the page has what it needs for itself. */

const { worker = "" } = document.getElementById("offline")?.dataset ?? {};

// Plain HTTP has no service workers, except on localhost, and a browser may forbid them.
addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));

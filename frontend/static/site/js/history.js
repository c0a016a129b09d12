/** Makes Back and reload show a page as it is now. */

// A form's answer takes its place in history as a plain visit, which the browser may repeat.
if ("posted" in document.documentElement.dataset) history.replaceState(null, "", location.href);

// Some browsers keep a page alive for Back, even one that they were told not to store.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

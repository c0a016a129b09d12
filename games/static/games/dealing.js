/** Forms that ask for a deal: each is sent once, and says so when the solver keeps it waiting. */

import { gettext } from "../site/js/gettext.js";
import { toast } from "../site/js/toast.js";

const PATIENCE_MS = 800;
const RETRY_MS = 2500;
const SHUFFLING = gettext("Shuffling until a winnable deal turns up…");

let notice = 0;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.dataset.deals === undefined) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  notice = window.setTimeout(() => toast(form.dataset.deals || SHUFFLING, Infinity), PATIENCE_MS);
  // A request that is stopped or lost gives no event, so a second try must become possible.
  setTimeout(() => (form.ariaBusy = null), RETRY_MS * 4);
});

// The Back button brings this page back as it was left.
addEventListener("pagehide", () => {
  clearTimeout(notice);
  toast("");
  for (const form of document.forms) form.ariaBusy = null;
});

const retry = document.querySelector("form[data-retries]");
if (retry instanceof HTMLFormElement) setTimeout(() => retry.submit(), RETRY_MS);

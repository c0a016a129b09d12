/** Keeps an open board current. The socket says only that it has changed; the page is read again. */

import { pgettext } from "../site/js/gettext.js";

const LONGEST_WAIT_MS = 30_000;

const path = document.querySelector('meta[name="board-socket"]')?.getAttribute("content");
// "Today" may move on at midnight, and the board on show must not.
const address = document.querySelector('link[rel="canonical"]')?.getAttribute("href");
let stale = false;
let loading = false;

/** @param {Element} region @param {Element} fresh */
function replace(region, fresh) {
  if (region.isEqualNode(fresh)) return;
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceWith(fresh);
  const links = [...fresh.querySelectorAll("a")];
  const href = focused?.getAttribute("href");
  links.find((link) => link.getAttribute("href") === href)?.focus({ preventScroll: true });
}

async function refresh() {
  if (loading || !stale || document.hidden) return;
  [loading, stale] = [true, false];
  try {
    const response = await fetch(address + location.search);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) replace(region, fresh);
    }
  } catch {
    // The link is down. The socket will find that too, and refresh when it is back.
  }
  loading = false;
  refresh();
}

function changed() {
  stale = true;
  refresh();
}

/** @param {boolean} live */
function show(live) {
  const badge = document.getElementById("board-state");
  badge?.classList.toggle("live", live);
  badge?.replaceChildren(live ? pgettext("a board’s state", "Live") : pgettext("a board’s state", "Open"));
}

function connect(wait = 1000) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.addEventListener("open", () => {
    wait = 1000;
    show(true);
    changed(); // Someone may have finished while nobody was listening.
  });
  socket.addEventListener("message", changed);
  socket.addEventListener("close", () => {
    show(false);
    setTimeout(() => connect(Math.min(LONGEST_WAIT_MS, wait * 2)), wait * (1 + Math.random()));
  });
}

document.addEventListener("visibilitychange", refresh);
connect();

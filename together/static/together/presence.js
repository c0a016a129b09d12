/** Shows the player to their friends as online, and brings in their invitations to race. */

import { gettext } from "../site/js/gettext.js";
import { make } from "../table/drawing/elements.js";
import { Link } from "../table/network/link.js";

const SETTLE_MS = 1500; // A page that is only passed through opens no socket.
const SHOWN_MS = 60_000;
const MOST_FAILURES = 20;

/** @param {{text: string, url: string}} invitation */
function show({ text, url }) {
  if (url === location.pathname) return;
  document.querySelector(".invitation")?.remove();
  const styles = make("link", "");
  Object.assign(styles, { rel: "stylesheet", href: document.getElementById("presence")?.dataset.styles });
  const words = make("p", "", text);
  words.role = "alert";
  const open = make("a", "button primary small", gettext("See the race"));
  open.href = url;
  const dismiss = make("button", "button quiet small", gettext("Not now"));
  const banner = make("aside", "invitation", styles, words, open, dismiss);
  banner.ariaLabel = gettext("Invitation");
  dismiss.onclick = () => banner.remove();
  document.body.append(banner);
  setTimeout(() => banner.remove(), SHOWN_MS);
}

const link = new Link("/ws/presence/", {
  heard: (/** @type {any} */ message) => message.type === "invitation" && show(message),
  lost: async (code, failures) => (code < 4400 || code >= 4500) && failures < MOST_FAILURES,
});
setTimeout(() => link.open(), SETTLE_MS);

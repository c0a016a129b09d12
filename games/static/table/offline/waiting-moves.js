/** Sends the commands that a closed table left on the device, without opening that table. */

import { gettext } from "../../site/js/gettext.js";
import { toast } from "../../site/js/toast.js";
import { Link } from "../network/link.js";
import { Outbox } from "../state/outbox.js";

/** Resolves when none is left, or the socket is lost. @param {string} gameId
 * @returns {Promise<void>} */
export function sendMovesOf(gameId) {
  return new Promise((done) => {
    let why = "";
    const outbox = new Outbox(gameId, (sent) => link.send(sent));
    const link = new Link(`/ws/games/${gameId}/`, {
      heard(message, first) {
        if (first) outbox.resend();
        if (outbox.settle(message)?.refused) why ||= message.message ?? "";
        if (outbox.waiting.length) return;
        link.close();
        const refused = gettext("Moves that were waiting could not be made. %(why)s", { why });
        toast(why ? refused : gettext("The moves that were waiting have been saved."));
        done();
      },
      async lost() {
        done();
        return false;
      },
    });
    link.open();
  });
}

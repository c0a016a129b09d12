/** Runs before `table.js` on an offline table, and puts the device in the server's place. */

import "./preferences.js";
import { ApiError } from "../../site/js/api.js";
import { gettext } from "../../site/js/gettext.js";
import { preferences } from "../../site/js/preferences.js";
import { find, findAll, setText } from "../drawing/elements.js";
import { host } from "../network/host.js";
import { StandIn } from "./stand-in.js";
import { beginGame, dealsOf, ownGames } from "./storage.js";

const NEEDS_THE_SERVER =
  "#statistics, #menu h2, [data-action=fairHint], [data-action=verdict], [data-action=solution]";

const id = new URLSearchParams(location.search).get("game");
const game = ownGames().find((each) => each.id === id);

if (game) {
  const { deal } = game;
  find("#table").dataset.game = game.id;
  for (const place of findAll("[data-kind]")) setText(place, deal.kind);
  for (const element of findAll(NEEDS_THE_SERVER)) element.remove();
  find("#light").hidden = true;
  preferences.winnable_light = false;
  host.link = (_, listener) => new StandIn(game, listener);
  host.deal = async ({ replay }) => {
    const unplayed = dealsOf(deal.view.rules.game).find(({ loan }) => loan !== deal.loan);
    const next = replay ? deal : unplayed;
    if (next) return beginGame(next);
    const spent = gettext("This device has no other deal of this game. More come with the signal.");
    throw new ApiError(spent, "offline", 0);
  };
} else {
  // The server has it by now, or else it is not this player's.
  host.link = () => ({ open() {}, send() {} });
  location.replace(id ? `/play/${encodeURIComponent(id)}/` : "/");
}

/** The page that stands in for any other when there is no signal: the games that the device has. */

import "./preferences.js";
import { ngettext } from "../../site/js/gettext.js";
import { find, findAll, setText } from "../drawing/elements.js";
import { addressOf, beginGame, dealsOf, isUnsent, ownGames } from "./storage.js";

const games = ownGames().filter(({ commands }) => commands.length);

for (const row of findAll("[data-solitaire]")) {
  const solitaire = row.dataset.solitaire ?? "";
  const [deal] = dealsOf(solitaire);
  const inHand = games.findLast((game) => !game.ended && game.deal.view.rules.game === solitaire);
  const [resume, begin] = [find("[data-resume]", row), find("[data-begin]", row)];
  row.hidden = !deal && !inHand;
  setText(find("[data-kind]", row), (inHand?.deal ?? deal)?.kind ?? "");
  resume.hidden = !inHand;
  if (inHand) resume.setAttribute("href", addressOf(inHand));
  begin.hidden = !deal;
  begin.classList.toggle("primary", !inHand);
  begin.addEventListener("click", () => location.assign(beginGame(deal)), { once: true });
}

const playable = findAll("[data-solitaire]").some((row) => !row.hidden);
find("#playable").hidden = !playable;
find("#unplayable").hidden = playable;

const unsent = games.filter((game) => game.ended && isUnsent(game)).length;
const waiting = ngettext(
  "%(count)s finished game will join your statistics when the signal returns.",
  "%(count)s finished games will join your statistics when the signal returns.",
  unsent,
);
setText(find("#unsent"), unsent ? waiting : "");

find("#again").addEventListener("click", () => location.reload());
// Any other address may be a form's, which is not sent again unasked.
const tryAgain = () => /^\/($|play\/)/.test(location.pathname) && location.reload();
addEventListener("online", tryAgain);
// A reload would cancel the way to a table.
for (const way of findAll("[data-begin], [data-resume]")) {
  way.addEventListener("click", () => removeEventListener("online", tryAgain));
}

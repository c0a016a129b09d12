/** A race at the table: the countdown, the rivals' strip, and the standings in the result. */

/** @import {Racer, RaceState} from "./race.js" */
import { gettext, nth } from "../site/js/gettext.js";
import { closeMenu } from "../site/js/menus.js";
import { find, setText } from "../table/drawing/elements.js";
import { clock } from "../table/page/words.js";
import { notices, session } from "../table/table.js";
import { Lanes, announce, rematchLabel } from "./lanes.js";
import { Race, verdict } from "./race.js";

const strip = new Lanes("#rivals");
const standings = new Lanes("#lanes");
let told = "";

const race = new Race(find("#race").dataset.race ?? "", {
  changed(state, me) {
    strip.show(state, me);
    standings.show(state, me);
    setText(find("#rematch"), rematchLabel(state));
    showResult();
    tellOfWinner(state, me);
    tick();
  },
  reacted(racer, text) {
    for (const lanes of [strip, standings]) lanes.of(racer)?.say(text);
    if (racer === race.me) notices.show(gettext("You said: %(reaction)s", { reaction: text }));
    else announce(gettext("%(name)s: %(reaction)s", { name: racer.player, reaction: text }));
  },
  shutOut() {},
  troubled() {}, // The table says so itself.
});

/** @param {RaceState} state @param {Racer} [me] */
function tellOfWinner(state, me) {
  const news = verdict(state, me);
  if (news === told) return;
  told = news;
  if (me?.status === "playing") notices.show(`${news} ${gettext("Play on for your place.")}`);
  else announce(news);
}

/** Clearing the table is not winning the race, so the panel's heading is the race's. */
function showResult() {
  const { state, me } = race;
  const won = session.view?.status === "won";
  const place = me?.place && (won || state?.phase === "over") ? me.place : null;
  setText(find("#result-title"), place ? placed(place, won) : unplaced(won));
  setText(find("#result-verdict"), (state && verdict(state, me)) || gettext("The others are still racing."));
}

/** @param {number} place @param {boolean} won */
function placed(place, won) {
  if (place === 1 && won) return gettext("You won");
  const shared = race.state?.racers.some((racer) => racer !== race.me && racer.place === place);
  const values = { place: nth(place) };
  return shared ? gettext("You tied for %(place)s", values) : gettext("You came %(place)s", values);
}

/** @param {boolean} won */
function unplaced(won) {
  if (race.me?.struck) return gettext("Struck by an admin");
  return won ? gettext("Table cleared") : gettext("Out of the race");
}

function tick() {
  if (!race.state) return;
  const seconds = Math.ceil(race.msUntil(race.state.starts_at) / 1000);
  find("#countdown").hidden = seconds <= 0 || session.view !== null;
  setText(find("#countdown b"), String(seconds));
  setText(find("#race-clock"), race.state.phase === "over" ? gettext("Over") : clock(race.msLeft));
}

session.on("change", ({ view }) => view.status !== "playing" && showResult());
find("#reactions").addEventListener("click", () => closeMenu(find("#reactions")));
setInterval(tick, 100);

/** A race's own page: the lobby, the view from the stands, and the result. */

/** @import {Racer, RaceState} from "./race.js" */
import { allOf, gettext, ngettext } from "../site/js/gettext.js";
import { find, findAll, make, setText } from "../table/drawing/elements.js";
import { clock } from "../table/page/words.js";
import { Lanes, announce, rematchLabel } from "./lanes.js";
import { Race, verdict } from "./race.js";

const lanes = new Lanes("#lanes");
const hasSeat = document.getElementById("ready") !== null;
const parted = find("#race").dataset.parted?.split(" "); // The lanes of those across a block.
let seats = 0;
let leaving = false;

/** A form's own answer says where to go next, and a reload would cut it off. */
const reload = () => void (leaving || location.reload());

const race = new Race(find("#race").dataset.race ?? "", {
  changed(state, me) {
    if (hasSeat !== Boolean(me)) return reload();
    if (me?.game && me.status === "playing") return location.replace(`/play/${me.game}/`);
    lanes.show(state, me);
    for (const racer of state.racers) offerAction(racer, state, me);
    for (const part of findAll("[data-during]")) part.hidden = !part.dataset.during?.includes(state.phase);
    setText(find("#race-news"), news(state, me));
    if (me) showButtons(state, me);
    if (seats && seats !== state.racers.length) document.dispatchEvent(new Event("race:seats"));
    seats = state.racers.length;
  },
  reacted(racer, text) {
    lanes.of(racer)?.say(text);
    announce(gettext("%(name)s: %(reaction)s", { name: racer.player, reaction: text }));
  },
  shutOut: reload,
  troubled(words) {
    setText(find("#race-trouble"), words);
    find("#race-trouble").hidden = !words;
  },
});

/** Who the host is waiting for. @param {RaceState} state */
const awaited = ({ racers }) => racers.filter(({ host, ready, away }) => !host && !ready && !away);

/** @param {RaceState} state */
const canStart = (state) => !awaited(state).length && state.racers.some(({ host, ready }) => ready && !host);

/** @param {RaceState} state @param {Racer} [me] */
function news(state, me) {
  if (state.phase === "abandoned") return gettext("This race never started.");
  if (state.phase !== "lobby") return verdict(state, me) || gettext("The race is on.");
  const host = state.racers.find((racer) => racer.host);
  if (canStart(state) && me === host) return gettext("Everyone is ready.");
  if (canStart(state)) return gettext("Waiting for %(name)s to start.", { name: host?.player ?? "" });
  const late = awaited(state);
  if (me && late.includes(me)) return gettext("Say when you are ready.");
  if (!late.length) return gettext("Waiting for rivals.");
  if (late.length <= 2) return gettext("Waiting for %(names)s.", { names: allOf(late.map(({ player }) => player)) });
  return ngettext("Waiting for %(count)s player to be ready.", "Waiting for %(count)s players to be ready.", late.length);
}

/** @param {RaceState} state @param {Racer} me */
function showButtons(state, me) {
  const [ready, start] = [find("#ready"), find("#start")];
  ready.hidden = me.host;
  ready.classList.toggle("primary", !me.ready);
  setText(ready, me.ready ? gettext("I’m not ready") : gettext("I’m ready"));
  start.hidden = !me.host;
  start.ariaDisabled = String(!canStart(state));
  for (const label of findAll("#rematch")) setText(label, rematchLabel(state));
}

/** @param {Racer} racer @param {RaceState} state @param {Racer} [me] */
function offerAction(racer, state, me) {
  const slot = lanes.of(racer)?.action;
  const removable = state.phase === "lobby" && me?.host && racer !== me;
  const onShow = state.watchable && !parted?.includes(String(racer.lane));
  const watchable = state.phase === "racing" && onShow && racer.status === "playing";
  const label = removable ? gettext("Remove") : watchable && race.msUntil(state.starts_at) <= 0 ? gettext("Watch") : "";
  if (!slot || slot.dataset.offer === label + racer.player) return;
  slot.dataset.offer = label + racer.player;
  const control = make(removable ? "button" : "a", `button small${removable ? " quiet" : ""}`, label);
  const name = racer.player;
  control.ariaLabel = removable ? gettext("Remove %(name)s", { name }) : gettext("Watch %(name)s", { name });
  if (control instanceof HTMLAnchorElement) control.href = `/watch/${racer.game}/`;
  else control.onclick = () => race.send({ type: "remove", lane: racer.lane });
  slot.replaceChildren(...(label ? [control] : []));
}

function tick() {
  const { state, me } = race;
  const face = find("#race-clock");
  face.hidden = state?.phase !== "racing";
  if (state?.phase !== "racing") return;
  const seconds = Math.ceil(race.msUntil(state.starts_at) / 1000);
  if (seconds > 0) setText(face, gettext("It starts in %(seconds)s", { seconds }));
  else setText(face, gettext("%(time)s left", { time: clock(race.msLeft) }));
  for (const racer of state.racers) offerAction(racer, state, me);
}

setInterval(tick, 250);
document.addEventListener("submit", () => (leaving = true));
document.getElementById("ready")?.addEventListener("click", () => race.send({ type: "ready", ready: !race.me?.ready }));
document.getElementById("start")?.addEventListener("click", () => race.send({ type: "start" }));

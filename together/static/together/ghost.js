/** Choosing a ghost, and showing its pace against the game's own clock. */

import { api } from "../site/js/api.js";
import { gettext, ngettext, pgettext } from "../site/js/gettext.js";
import { find, make, setText } from "../table/drawing/elements.js";
import { clock } from "../table/page/words.js";
import { actions, gameId, session } from "../table/table.js";
import { Lane, progressInWords } from "./lanes.js";

/**
 * @typedef {{name: string, won: boolean, ms: number, marks: [number, number, number][]}} Pace
 * @typedef {{run: string, player: string, won: boolean, total: number, ms: number}} Run
 */

const url = `/api/games/${gameId}/ghost`;
const dialog = /** @type {HTMLDialogElement} */ (find("#ghosts"));
const search = /** @type {HTMLInputElement | null} */ (document.getElementById("ghost-name"));
const lane = new Lane();
/** @type {Pace | null} */
let pace = null;
let ticker = 0;

/** @param {"GET" | "POST" | "DELETE"} method @param {object} [body] */
async function follow(method, body) {
  try {
    pace = (await api(method, url, body)).ghost;
  } catch (error) {
    return report(error);
  }
  find("#ghost").hidden = find("#ghost-off").hidden = !pace;
  dialog.close();
  clearInterval(ticker);
  if (pace) ticker = setInterval(draw, 250);
  draw();
}

/** @param {unknown} error */
function report(error) {
  setText(find("#ghost-note"), error instanceof Error ? error.message : "");
}

function draw() {
  const { view, elapsedMs } = session;
  if (!pace || !view) return;
  const { name, won, ms, marks } = pace;
  const ended = elapsedMs >= ms;
  const [, cardsLeft, strokes] = marks.findLast(([second]) => ended || second * 1000 <= elapsedMs) ?? marks[0];
  const ending = won
    ? gettext("Won in %(time)s", { time: clock(ms) })
    : ngettext("Resigned, %(count)s left", "Resigned, %(count)s left", cardsLeft);
  const state = ended ? [ending] : progressInWords(cardsLeft, strokes);
  lane.show({ mark: "", name, state, done: 1 - cardsLeft / marks[0][1] });
  const lead = cardsLeft - view.cards_left;
  setText(find("#ghost-gap"), gapInWords(lead, view.status === "won" && ended ? elapsedMs - ms : null));
  find("#ghost-gap").classList.toggle("ahead", lead > 0);
}

/** @param {number} lead In cards. @param {number | null} lateMs Once both have finished. */
function gapInWords(lead, lateMs) {
  if (lead > 0) return ngettext("%(count)s ahead", "%(count)s ahead", lead);
  if (lead < 0) return ngettext("%(count)s behind", "%(count)s behind", -lead);
  if (lateMs === null) return pgettext("neither ahead nor behind", "Level");
  return gettext("%(time)s later", { time: clock(lateMs) });
}

/** @param {string} run @param {string} name @param {string} detail */
function choice(run, name, detail) {
  const button = make("button", "button", make("bdi", "", name), make("span", "muted", detail));
  button.onclick = () => follow("POST", { run });
  return button;
}

async function listRuns() {
  const name = search?.value.trim() ?? "";
  /** @type {{par: boolean, pro: number | null, runs: Run[]}} */
  const { par, pro, runs } = await api("GET", `${url}s?name=${encodeURIComponent(name)}`);
  if (name !== (search?.value.trim() ?? "")) return;
  const choices = runs.map(({ run, player, won, total, ms }) =>
    choice(run, player, won ? gettext("%(total)s in %(time)s", { total, time: clock(ms) }) : gettext("Resigned")),
  );
  if (par && !name) choices.unshift(choice("par", gettext("The par line"), gettext("2 s a move")));
  if (pro && !name) choices.unshift(choice("pro", gettext("The pro"), gettext("Wins in %(total)s", { total: pro })));
  find("#ghost-runs").replaceChildren(...choices);
  if (search && runs.length >= 10) find("#ghost-search").hidden = false;
  const nobody = search
    ? gettext("There is no such run of this deal.")
    : gettext("No friend has a run of this daily to race yet.");
  setText(find("#ghost-note"), choices.length ? "" : nobody);
}

actions.ghost = () => {
  dialog.showModal();
  listRuns().catch(report);
};
search?.addEventListener("input", () => listRuns().catch(report));
find("#ghost-off").onclick = () => follow("DELETE");
find("#ghost-lane").append(lane.element);
session.on("change", draw);
if (!find("#ghost").hidden) follow("GET");

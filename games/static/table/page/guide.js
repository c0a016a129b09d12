/** The guided start: a few steps beside the table, which in a casual game can be played meanwhile. */

/** @import {View} from "../types.js" */
/** @import {Parts} from "../table.js" */
import { gettext, pgettext } from "../../site/js/gettext.js";
import { preferences, setPreferences } from "../../site/js/preferences.js";
import { find, findAll, setText } from "../drawing/elements.js";

const STROKES_TO_LEAVE = 6; // A player who has got this far is playing, not reading.

/** @param {View} view */
const isNewTo = (view) => !view.strokes && !preferences.guide_seen.includes(view.rules.game);

/** A ranked run's clock starts with its cards, so a newcomer reads beside a face-down table.
 * Resolves when they are ready for the deal. @param {Parts} parts */
export async function guideBeforeDeal(parts) {
  /** @type {View | null} */
  const covered = JSON.parse(document.getElementById("covered")?.textContent ?? "null");
  if (!covered || !isNewTo(covered)) return;
  parts.board.show(covered);
  await new Promise((ready) => {
    find("#guide").addEventListener("close", ready, { once: true });
    startGuide(parts);
    find("#guide-next").focus();
  });
}

/** Open the guide on a player's first game of each kind, and close it when it is done with.
 * @param {Parts} parts @param {View} view The page's first. */
export function offerGuide(parts, view) {
  // A race leaves no time for reading.
  if (isNewTo(view) && view.hints_allowed) {
    startGuide(parts);
    parts.presence.setReading(true);
    find("#guide").addEventListener("close", () => parts.presence.setReading(false));
  }
  parts.session.on("change", ({ view: { status, strokes }, previous }) => {
    const outgrown = strokes === STROKES_TO_LEAVE && strokes !== previous?.strokes;
    if (!find("#guide").hidden && (outgrown || status !== "playing")) find("#guide-skip").click();
  });
}

/** @param {Parts} parts */
export function startGuide({ session, board, notices }) {
  const [guide, next] = [find("#guide"), find("#guide-next")];
  const steps = findAll("[data-points-at]", guide);
  let at = 0;

  function show() {
    steps.forEach((step, index) => (step.hidden = index !== at));
    const progress = { step: at + 1, steps: steps.length };
    const begin = session.view ? pgettext("verb", "Play") : pgettext("verb", "Deal");
    setText(find("#guide-count"), gettext("%(step)s of %(steps)s", progress));
    setText(next, at + 1 < steps.length ? gettext("Next") : begin);
    const names = steps[at].dataset.pointsAt?.split(" ").filter(Boolean) ?? [];
    const places = board.scene?.places.filter(({ id }) =>
      names.some((name) => id.startsWith(name)),
    );
    board.mark("guide", places?.map(({ id }) => ({ place: id, depth: 0 })) ?? []);
    notices.say(steps[at].textContent ?? "");
  }

  function close() {
    const game = board.view?.rules.game;
    if (guide.contains(document.activeElement)) board.element.focus();
    guide.hidden = true;
    board.mark("guide", []);
    if (game && !preferences.guide_seen.includes(game)) {
      setPreferences({ guide_seen: [...preferences.guide_seen, game] });
    }
    guide.dispatchEvent(new Event("close"));
  }

  next.onclick = () => (++at < steps.length ? show() : close());
  find("#guide-skip").onclick = close;
  notices.clear();
  guide.hidden = false;
  show();
}

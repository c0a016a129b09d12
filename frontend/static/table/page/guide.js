/** The guided start: a few steps beside a table that can be played all the while. */

/** @import {View} from "../types.js" */
/** @import {Parts} from "../table.js" */
import { preferences, setPreferences } from "../../site/js/preferences.js";
import { find, findAll, setText } from "../drawing/elements.js";

const STROKES_TO_LEAVE = 6; // A player who has got this far is playing, not reading.

/** Open the guide on a player's first game of each kind, and close it when it is done with.
 * @param {Parts} parts @param {View} view The page's first. */
export function offerGuide(parts, view) {
  const isNew = !view.strokes && !preferences.guide_seen.includes(view.rules.game);
  if (isNew && view.hints_allowed) startGuide(parts); // A race leaves no time for reading.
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
    setText(find("#guide-count"), `${at + 1} of ${steps.length}`);
    setText(next, at + 1 < steps.length ? "Next" : "Play");
    const names = steps[at].dataset.pointsAt?.split(" ").filter(Boolean) ?? [];
    const places = board.scene?.places.filter(({ id }) =>
      names.some((name) => id.startsWith(name)),
    );
    board.mark("guide", places?.map(({ id }) => ({ place: id, depth: 0 })) ?? []);
    notices.say(steps[at].textContent ?? "");
  }

  function close() {
    const game = session.view?.rules.game;
    if (guide.contains(document.activeElement)) board.element.focus();
    guide.hidden = true;
    board.mark("guide", []);
    if (!game || preferences.guide_seen.includes(game)) return;
    setPreferences({ guide_seen: [...preferences.guide_seen, game] });
  }

  next.onclick = () => (++at < steps.length ? show() : close());
  find("#guide-skip").onclick = close;
  notices.clear();
  guide.hidden = false;
  show();
}

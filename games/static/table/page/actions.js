/** What each data-action button, and its key, does. */

/** @import {Command} from "../types.js" */
/** @import {Parts} from "../table.js" */
/** @import {Advice} from "./advice.js" */
import { ApiError } from "../../site/js/api.js";
import { gettext } from "../../site/js/gettext.js";
import { toast } from "../../site/js/toast.js";
import { find, setText } from "../drawing/elements.js";
import { host } from "../network/host.js";
import { inPlay } from "../state/turns.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { startGuide } from "./guide.js";
import { priced, tableInWords } from "./words.js";

const BUSY_TRIES = 15;

/** @param {Parts} parts @param {Advice} advice @returns {Record<string, () => void>} */
export function actionsOf(parts, advice) {
  const { session, turns, history, notices, gameId } = parts;
  const canPlay = () => session.view !== null && inPlay(session.view);
  let leaving = false;

  /** @param {Command["type"]} type */
  function command(type) {
    turns.take((view) => {
      if (view.status === "playing" && view.cards_left) session.submit({ type });
    });
  }

  /** Ask first. The button that the player chooses names the command. @param {string} dialog */
  async function confirm(dialog) {
    setText(find(`#${dialog} [data-restart-cost]`), priced("", session.view?.costs.restart ?? 0));
    const choice = await openDialog(dialog);
    if (choice === "restart" && session.view?.paused) command("resume");
    if (choice === "restart" || choice === "resign") command(choice);
    return choice;
  }

  /** Only an ended game has a review. */
  async function resignAndReview() {
    if ((await confirm("confirm-resign")) !== "resign") return;
    const url = find("#review-link").getAttribute("href") ?? "";
    session.on("change", ({ view, previous }) => {
      if (view.status === "resigned" && previous?.status === "playing") location.assign(url);
    });
  }

  /** @param {"like" | "replay"} way */
  async function leaveFor(way) {
    const { view } = session;
    if (leaving) return;
    if (view?.status === "playing" && view.strokes && !(await openDialog("confirm-leave"))) return;
    leaving = true;
    await startGame({ [way]: gameId });
    leaving = false;
  }

  return {
    undo: () => history.undo(),
    redo: () => history.redo(),
    hint: () =>
      session.view?.hints_allowed ? advice.hint() : notices.show(gettext("This game has no hints.")),
    fairHint: () => advice.fairHint(),
    verdict: () => advice.verdict(),
    solution: async () => canPlay() && (await openDialog("confirm-solution")) && advice.solution(),
    restart: () => canPlay() && session.view?.moves && confirm("confirm-restart"),
    resign: () => confirm("confirm-resign"),
    review: resignAndReview,
    pause: () =>
      session.view?.mode === "casual" && command(session.view.paused ? "resume" : "pause"),
    new: () => leaveFor("like"),
    replay: () => leaveFor("replay"),
    result: () => openDialog("result"),
    settings: () => openDialog("settings"),
    keys: () => openDialog("keys"),
    guide: () => startGuide(parts),
    describe: () => session.view && !session.view.paused && notices.say(tableInWords(session.view)),
  };
}

/** @param {object} request */
async function startGame(request) {
  for (let tries = 1; ; tries++) {
    try {
      return location.assign(await host.deal(request));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const again = error.code === "busy" && tries < BUSY_TRIES;
      closeDialogs(); // They would hide the toast.
      toast(again ? gettext("Shuffling a deal that can be won…") : error.message);
      if (!again) return;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** What the solver says: hints, the verdict, the solution, the live light and "no useful move". */

/** @import {Answer, View} from "../types.js" */
/** @import {Parts} from "../table.js" */
import { HIDDEN } from "../../cards/cards.js";
import { gettext, ngettext, pgettext } from "../../site/js/gettext.js";
import { preferences } from "../../site/js/preferences.js";
import { find, setText } from "../drawing/elements.js";
import { inPlay } from "../state/turns.js";
import { moveInWords, priced, sentence } from "./words.js";

const IDLE_MS = 600;
const THINKING_MS = 350;
const LIGHT = {
  winnable: gettext("Still winnable"),
  lost: gettext("No win from here"),
  unknown: gettext("Too close to call"),
};
const VERDICT = {
  winnable: gettext("This position can be won: the solver has a proof."),
  lost: gettext("This position cannot be won: the solver has tried every line."),
  unknown: gettext("The solver ran out of time, so this position may still be winnable."),
};

export class Advice {
  #light = find("#light");
  #idle = 0;
  /** The question that the player is waiting on, and its version. */
  #asking = "";
  /** The version for which the player has been given advice that they asked for. */
  #advised = -1;
  #parts;
  #act;

  /** @param {Parts} parts @param {(action: string) => void} act */
  constructor(parts, act) {
    this.#parts = parts;
    this.#act = act;
    parts.session.on("change", ({ previous, command, jumped }) => {
      if (previous && !command && !jumped) return;
      this.point(null);
      this.#lookWhenIdle();
    });
    document.addEventListener("preferences", () => this.#lookWhenIdle());
    parts.pilot.addEventListener("paced", () => this.#showSolution());
    parts.pilot.addEventListener("offer", (event) => {
      const line = /** @type {CustomEvent<string[]>} */ (event).detail;
      const finish = ngettext("Finish in %(count)s move", "Finish in %(count)s moves", line.length);
      const offers = { [finish]: () => parts.pilot.fly(line, "finish") };
      parts.notices.show(gettext("You may find a shorter way by hand."), {
        title: gettext("The game is yours."),
        offers,
      });
    });
  }

  /** Outline a move, and make a tap on its card follow it. @param {string | null} move */
  point(move) {
    this.#parts.board.point(move);
    this.#parts.hand.preferred = move;
  }

  /** Ask for the player, and pass on an answer that still fits the table.
   * @param {string} type @param {(answer: Answer, view: View) => void} heed */
  ask(type, heed) {
    const { session, turns, notices, pilot } = this.#parts;
    turns.take((view) => {
      const question = `${type} ${session.version}`;
      if (!inPlay(view) || this.#asking === question) return;
      this.#asking = question;
      pilot.rest();
      const slow = () =>
        question.endsWith(` ${session.version}`) &&
        notices.show(gettext("Thinking…"), { stays: true });
      const timer = setTimeout(slow, THINKING_MS);
      session.ask(type).then((answer) => {
        clearTimeout(timer);
        if (this.#asking === question) this.#asking = "";
        if (!answer || !session.view) return;
        this.#advised = session.version;
        if (answer.code) notices.refuse(answer.message ?? "");
        else heed(answer, session.view);
      });
    });
  }

  hint() {
    this.ask("hint", ({ outlook, move = null, undos, undos_cost = 0 }, view) => {
      const { notices } = this.#parts;
      const words = move
        ? sentence(moveInWords(view, move))
        : gettext("There is no useful move.");
      this.point(move);
      if (outlook === "lost")
        this.#offerWayBack(
          undos ?? null,
          undos_cost,
          move ? gettext("Most useful: %(move)s.", { move: moveInWords(view, move) }) : "",
        );
      else
        notices.show(words, {
          title: outlook === "winnable" ? gettext("Proven win.") : gettext("Best guess."),
          stays: true,
        });
    });
  }

  /** From the cards that the player has seen, and free. */
  fairHint() {
    this.ask("fair_hint", ({ move = null, message = "" }) => {
      this.point(move);
      this.#parts.notices.show(message, { title: gettext("Fair hint."), stays: true });
    });
  }

  verdict() {
    this.ask("outlook", ({ outlook = "unknown" }) =>
      this.#parts.notices.show(VERDICT[outlook], { stays: true }),
    );
  }

  solution() {
    const { pilot, notices } = this.#parts;
    this.ask("solution", ({ outlook = "unknown", moves = [] }) => {
      if (outlook !== "winnable")
        return notices.show(VERDICT[outlook], { offers: this.#waysOut() });
      pilot.addEventListener("stopped", () => notices.clear(), { once: true });
      pilot.fly(moves, "solution");
    });
  }

  #showSolution() {
    const { pilot, notices } = this.#parts;
    const pace = pilot.held ? gettext("Go on") : gettext("Pause");
    const offers = {
      [pace]: () => pilot.hold(!pilot.held),
      [gettext("Stop")]: () => pilot.stop(),
    };
    const text = ngettext("A win in %(count)s move.", "A win in %(count)s moves.", pilot.movesLeft);
    notices.show(text, { title: gettext("The solution."), offers });
  }

  /** @param {number | null} undos @param {number} cost @param {string} useful */
  #offerWayBack(undos, cost, useful) {
    const { history, notices } = this.#parts;
    const title = gettext("No win from here.");
    if (!undos) {
      const text = `${gettext("No earlier position is known to win either.")} ${useful}`;
      return notices.show(text, { title, offers: this.#waysOut() });
    }
    const goBack = () => Array.from({ length: undos }, () => history.undo());
    const ago = ngettext(
      "It was last winnable %(count)s undo ago.",
      "It was last winnable %(count)s undos ago.",
      undos,
    );
    const offers = { [priced(gettext("Go back"), cost)]: goBack };
    notices.show(`${ago} ${useful}`, { title, offers });
  }

  #waysOut() {
    const { view } = this.#parts.session;
    const offer = (/** @type {string} */ action) => () => this.#act(action);
    if (!view?.moves) {
      const [label, action] =
        view?.mode === "casual" ? [gettext("New deal"), "new"] : [gettext("Resign"), "resign"];
      return { [label]: offer(action) };
    }
    // A racer stays for the rest of the race, and a review needs the server.
    const [label, action] =
      view.hints_allowed && !view.offline
        ? [pgettext("verb", "Review"), "review"]
        : [gettext("Resign"), "resign"];
    return {
      [priced(gettext("Undo"), view.costs.undo)]: offer("undo"),
      [priced(gettext("Restart"), view.costs.restart)]: offer("restart"),
      [label]: offer(action),
    };
  }

  #lookWhenIdle() {
    clearTimeout(this.#idle);
    this.#light.classList.add("is-old");
    this.#idle = setTimeout(() => this.#look(), IDLE_MS);
  }

  #look() {
    const { session, notices, pilot } = this.#parts;
    const { view } = session;
    if (!view || !inPlay(view)) return;
    if (view.mode === "casual" && preferences.winnable_light) {
      session.ask("outlook").then((answer) => answer?.outlook && this.#showLight(answer.outlook));
    }
    if (view.stock_seen.includes(HIDDEN)) return; // Drawing a new card is always worth a move.
    session.ask("stuck").then((answer) => {
      if (!answer?.stuck || this.#advised === session.version || pilot.flying) return;
      notices.show(gettext("Nothing in sight leads anywhere."), {
        title: gettext("No useful move is left."),
        offers: this.#waysOut(),
      });
    });
  }

  /** @param {keyof typeof LIGHT} outlook */
  #showLight(outlook) {
    this.#light.classList.remove("is-old");
    this.#light.dataset.outlook = outlook;
    setText(this.#light, LIGHT[outlook]);
  }
}

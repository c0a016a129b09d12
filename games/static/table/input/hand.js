/** What taps, drags and keys mean: send a card to its best place, or pick it up and put it down. */

/** @import {Reason, Spot, View} from "../types.js" */
/** @import {Board} from "../drawing/board.js" */
/** @import {Notices} from "../page/notices.js" */
/** @import {Session} from "../state/session.js" */
/** @import {Turns} from "../state/turns.js" */
import { HIDDEN, cardName } from "../../cards/cards.js";
import { gettext, oneOf } from "../../site/js/gettext.js";
import { reasonInWords } from "../page/refusals.js";
import { DRAW, STOCK, facesAwaited, movedCard } from "../solitaires/common.js";
import { passesUnseenCard, runAt, spotOf } from "../solitaires/common.js";
import { rulesOf } from "../solitaires/index.js";
import { WAIT, inPlay } from "../state/turns.js";

const UNSEEN = gettext("Waiting for the server to turn the card over. That move was not made.");

export class Hand {
  /** The card that has been picked up. @type {string | null} */
  held = null;
  /** A hinted move, which a tap on its card then follows. @type {string | null} */
  preferred = null;
  #toldOfChoices = false;
  #session;
  #turns;
  #board;
  #notices;

  /** @param {Session} session @param {Turns} turns @param {Board} board @param {Notices} notices */
  constructor(session, turns, board, notices) {
    this.#session = session;
    this.#turns = turns;
    this.#board = board;
    this.#notices = notices;
    session.on("change", ({ command, jumped }) => {
      if (command || jumped) this.letGo();
    });
    turns.addEventListener("lapsed", () => notices.refuse(UNSEEN));
  }

  /** The face-up card at a spot, while the game is in play. @param {Spot} spot */
  cardAt(spot) {
    const { view } = this.#session;
    if (!view || !inPlay(view) || spot.place === STOCK) return null;
    const [card = HIDDEN] = runAt(rulesOf(view).places(view), spot);
    return card === HIDDEN ? null : card;
  }

  /** @param {Spot} spot */
  tap(spot) {
    if (this.held && spot.place !== STOCK) return this.putDown(spot.place);
    this.letGo();
    if (spot.place === STOCK)
      return this.#turns.move(DRAW, { refused: (why) => this.#refuse(why, spot) });
    const shown = this.#session.view;
    if (shown) this.#turns.take((view) => this.#sendToBestPlace(view, spot, shown), { lapses: true });
  }

  /** The view that a tap would lead to, if it would make a move at once. @param {Spot} spot */
  foresee(spot) {
    const { view, unsure } = this.#session;
    if (!view || !inPlay(view) || unsure || this.held || !this.#turns.idle) return null;
    const [rules, card] = [rulesOf(view), this.cardAt(spot)];
    const move = card ? (this.#hinted(card) ?? rules.movesOf(view, card)[0]) : null;
    const tapped = spot.place === STOCK ? DRAW : move;
    if (!tapped || rules.refusal(view, tapped) || passesUnseenCard(view, tapped)) return null;
    return rules.play(view, tapped);
  }

  /** Whether there was a card to pick up. @param {Spot} spot */
  pickUp(spot, { quietly = false } = {}) {
    const [{ view }, card] = [this.#session, this.cardAt(spot)];
    if (!view || !card) return false;
    this.held = card;
    const open = this.openPlaces();
    if (quietly) return true;
    this.#board.mark("held", [spot]);
    this.#board.mark(
      "open",
      open.map((place) => ({ place, depth: 0 })),
    );
    const names = rulesOf(view)
      .places(view)
      .filter(({ id }) => open.includes(id));
    const held = { card: cardName(card), places: oneOf(names.map(({ name }) => name)) };
    this.#notices.say(
      open.length
        ? gettext("Holding the %(card)s. It can go to %(places)s.", held)
        : gettext("Holding the %(card)s. It has no move.", held),
    );
    return true;
  }

  /** Where the held card may go. */
  openPlaces() {
    const { view } = this.#session;
    if (!view || !this.held) return [];
    return rulesOf(view).movesOf(view, this.held).map(rulesOf(view).destination);
  }

  /** @param {string} place */
  putDown(place) {
    const [{ view }, card] = [this.#session, this.held];
    this.letGo();
    if (!view || !card) return;
    const spot = spotOf(rulesOf(view).places(view), card);
    const move = spot?.place === place ? null : rulesOf(view).moveTo(card, place);
    if (move) this.#turns.move(move, { refused: (why) => this.#refuse(why, spot) });
    else this.#notices.say(gettext("Put back."));
  }

  letGo() {
    this.held = null;
    for (const kind of /** @type {const} */ (["held", "open", "over"])) this.#board.mark(kind, []);
  }

  /** @param {View} view @param {Spot} spot @param {View} shown The table as it was tapped. */
  #sendToBestPlace(view, spot, shown) {
    const rules = rulesOf(view);
    const [card] = runAt(rules.places(view), spot);
    if (!card || !inPlay(view)) return;
    if (card === HIDDEN || !spotOf(rules.places(shown), card)) return this.#notices.refuse(UNSEEN);
    const moves = rules.movesOf(view, card);
    if (!moves.length)
      return facesAwaited(view) ? WAIT : this.#refuse(rules.whyStill(view, card), spot);
    const hinted = this.#hinted(card);
    this.#session.submit({ type: "move", move: hinted ?? moves[0] });
    if (!hinted) this.#tellOfChoices(view, moves.map(rules.destination));
  }

  /** @param {string} card */
  #hinted(card) {
    return this.preferred && movedCard(this.preferred) === card ? this.preferred : null;
  }

  /** Once, when a card had two piles to choose from. @param {View} view @param {string[]} open */
  #tellOfChoices(view, open) {
    const taken = rulesOf(view)
      .places(view)
      .filter(({ id, cards }) => open.includes(id) && cards.length);
    if (this.#toldOfChoices || taken.length < 2) return;
    this.#toldOfChoices = true;
    this.#notices.show(
      gettext(
        "That card had a choice. Tap it again for its other place, or next time hold it to choose.",
      ),
    );
  }

  /** @param {Reason} why @param {Spot | null} spot */
  #refuse(why, spot) {
    if (spot) this.#board.shake(spot);
    this.#notices.refuse(reasonInWords(why));
  }
}

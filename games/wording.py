"""Moves and chances in plain words."""

from functools import reduce
from itertools import groupby

from django.utils.translation import gettext, ngettext, pgettext

from common import formats
from engine import DECK, FOUNDATION, Card, Line, Move, Rules, card_name
from solver.judging import Judgement

_PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def doing(plan: Line) -> str:
    """Such as "drawing twice, then moving the seven of hearts to pile 3"."""
    steps = [_doing(move, len(list(repeats))) for move, repeats in groupby(plan)]
    return reduce(_then, steps) if steps else ""


def _then(first: str, second: str) -> str:
    return pgettext("a plan", "%(first)s, then %(second)s") % {"first": first, "second": second}


def _doing(move: Move, times: int) -> str:
    if move.card is None:  # No other move can follow itself.
        return _drawing(times)
    names = {"card": gettext(card_name(move.card))}
    if move.target is None:
        return pgettext("a plan", "playing the %(card)s") % names
    if move.target == FOUNDATION:
        return pgettext("a plan", "sending the %(card)s home") % names
    words = pgettext("a plan", "moving the %(card)s to pile %(pile)s")
    return words % {**names, "pile": move.target + 1}


def _drawing(times: int) -> str:
    if times == 1:
        # Translators: Turning a card from the stock. A plan stands as a noun in sentences such as
        # "... left a chance of 40%" and "On what you have seen, try ...".
        return pgettext("a plan", "drawing")
    if times == 2:
        return pgettext("a plan", "drawing twice")
    # Translators: A plan.
    return ngettext("drawing %(count)s time", "drawing %(count)s times", times) % {"count": times}


def short(move: Move) -> str:
    """Such as "10♥→3"."""
    if move.card is None:
        return pgettext("turn a card from the stock", "Draw")
    card = move.card[0].replace("T", "10") + _PIPS[move.card[1]]
    if move.target is None:
        return card
    if move.target == FOUNDATION:
        # Translators: To its foundation. Keep it very short.
        return gettext("%(card)s→home") % {"card": card}
    return f"{card}→{move.target + 1}"


def percent(chance: float) -> str:
    """Rounding never claims a certainty, or an impossibility, that was not found."""
    if 0 < chance < 0.01:
        return gettext("under %(share)s") % {"share": formats.percent(1)}
    return formats.percent(whole_percent(chance))


def whole_percent(chance: float) -> int:
    return min(round(100 * chance), 99) if chance < 1 else 100


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def the_cards(cards: frozenset[Card]) -> str:
    names = (gettext(card_name(card)) for card in DECK if card in cards)
    # Translators: In a list of cards. Leave the article out if it would depend on the card.
    return formats.all_of(gettext("the %(card)s") % {"card": name} for name in names)


def comparison(rules: Rules, judgement: Judgement) -> str:
    """A mistake, against the best option."""
    played, best = judgement.played, judgement.best
    made, better = (sentence(doing(rules.parse_line(each.plan))) for each in (played, best))
    plans = {"made": made, "better": better}
    if judgement.worlds == 1:
        # Translators: Each is a plan, such as "Playing the two of clubs".
        return gettext("%(made)s gave up a sure win. %(better)s would have kept it.") % plans
    # Translators: Made and better are plans, such as "Playing the two of clubs".
    words = gettext("%(made)s left a chance of %(chance)s. %(better)s would have left %(best)s.")
    return words % {**plans, "chance": percent(played.chance), "best": percent(best.chance)}

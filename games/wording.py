"""Moves and chances in plain words."""

from itertools import groupby

from engine import DECK, FOUNDATION, Card, Line, Move, Rules, card_name
from solver.judging import Judgement

_PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def doing(plan: Line) -> str:
    """Such as "drawing twice, then moving the seven of hearts to pile 3"."""
    parts = []
    for move, repeats in groupby(plan):
        times = len(list(repeats))
        parts.append(_doing(move) + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return ", then ".join(parts)


def _doing(move: Move) -> str:
    if move.card is None:
        return "drawing"
    card = f"the {card_name(move.card)}"
    if move.target is None:
        return f"playing {card}"
    if move.target == FOUNDATION:
        return f"sending {card} home"
    return f"moving {card} to pile {move.target + 1}"


def short(move: Move) -> str:
    """Such as "10♥→3"."""
    if move.card is None:
        return "Draw"
    card = move.card[0].replace("T", "10") + _PIPS[move.card[1]]
    if move.target is None:
        return card
    return f"{card}→{'home' if move.target == FOUNDATION else move.target + 1}"


def percent(chance: float) -> str:
    """Rounding never claims a certainty, or an impossibility, that was not found."""
    return "under 1%" if 0 < chance < 0.01 else f"{whole_percent(chance)}%"


def whole_percent(chance: float) -> int:
    return min(round(100 * chance), 99) if chance < 1 else 100


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def the_cards(cards: frozenset[Card]) -> str:
    return " and ".join(f"the {card_name(card)}" for card in DECK if card in cards)


def comparison(rules: Rules, judgement: Judgement) -> str:
    """A mistake, against the best option."""
    played, best = judgement.played, judgement.best
    made, better = (sentence(doing(rules.parse_line(each.plan))) for each in (played, best))
    if judgement.worlds == 1:
        return f"{made} gave up a sure win. {better} would have kept it."
    return (
        f"{made} left a chance of {percent(played.chance)}. "
        f"{better} would have left {percent(best.chance)}."
    )

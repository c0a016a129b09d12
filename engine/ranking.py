"""How ended runs of one deal are ordered, and what they earn."""

from collections.abc import Iterable
from enum import StrEnum

from engine._attempt import Outcome

__all__ = [
    "FIRST_RESIGNED_KEY",
    "LEAST_POINTS",
    "PAR_POINTS",
    "Order",
    "first_key_of_total",
    "is_unaided",
    "points",
    "ranks",
    "sort_key",
    "standard_key",
    "top_percent",
]

PAR_POINTS = 100
LEAST_POINTS = 10

# A key packs cards left, total and time into 63 bits, so that one integer column sorts a board.
_MS_BITS = 36  # Two years.
_TOTAL_BITS = 20
_MOST_SCORE = 2**31

FIRST_RESIGNED_KEY = 1 << (_TOTAL_BITS + _MS_BITS)


class Order(StrEnum):
    TOTAL = "total"
    TIME = "time"
    SCORE = "score"


def sort_key(outcome: Outcome, order: Order = Order.TOTAL) -> int | None:
    """Lower is better, and equal keys share a rank. None if the run has no place in this order."""
    match order:
        case Order.TOTAL:
            return standard_key(outcome)
        case Order.TIME if outcome.won and not outcome.hints:
            return outcome.ms
        case Order.SCORE if outcome.score is not None and not outcome.hints:
            return _MOST_SCORE - outcome.score
    return None


def standard_key(outcome: Outcome) -> int:
    """Wins first, then by fewest cards left, lowest total and least time."""
    cards_left = 0 if outcome.won else max(1, outcome.cards_left)
    ms = min(outcome.ms, (1 << _MS_BITS) - 1)
    return cards_left * FIRST_RESIGNED_KEY + first_key_of_total(outcome.total) + ms


def first_key_of_total(total: int) -> int:
    """The standard key of the quickest possible win with this total."""
    return min(total, (1 << _TOTAL_BITS) - 1) << _MS_BITS


def is_unaided(outcome: Outcome) -> bool:
    return not (outcome.hints or outcome.undos)


def ranks(sorted_keys: Iterable[int], *, offset: int = 0, first_rank: int = 1) -> list[int]:
    """Ranks such as 1, 1, 3, for a whole board or for the part after ``offset`` rows."""
    found: list[int] = []
    rank, previous = first_rank, None
    for place, key in enumerate(sorted_keys, offset + 1):
        if previous is not None and key != previous:
            rank = place
        found.append(rank)
        previous = key
    return found


def points(outcome: Outcome, par: int | None) -> int:
    if not outcome.won:
        return 0
    return max(LEAST_POINTS, round(PAR_POINTS * (par or 0) / outcome.total))


def top_percent(rank: int, players: int) -> int:
    """The smallest whole share of the field, from the top, that takes in this rank."""
    return -(-100 * rank // max(rank, players))  # The two may be read a moment apart.

"""How a daily is scored as a hole. A win always beats resigning, which always beats missing."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from math import floor
from typing import NamedTuple

from engine import Outcome

RESIGNED_PENALTY = 5
MISSED_PENALTY = 10


class Mark(StrEnum):
    WON = "won"
    RESIGNED = "resigned"
    MISSED = "missed"
    OPEN = "open"  # It can still be played, or there was no daily that day.


class Hole(NamedTuple):
    mark: Mark
    over_par: int


def score_hole(outcome: Outcome | None, par: int | None, closed: bool) -> Hole:
    """As in a friendly round of golf, the ball is picked up at double par."""
    if par is None or (outcome is None and not closed):
        return Hole(Mark.OPEN, 0)
    if outcome is None:
        return Hole(Mark.MISSED, par + MISSED_PENALTY)
    if outcome.won:
        return Hole(Mark.WON, min(outcome.total - par, par))
    return Hole(Mark.RESIGNED, par + RESIGNED_PENALTY)


class Score(NamedTuple):
    over_par: int
    dropped: list[int]  # Places among the holes.


def score_card(holes: Sequence[Hole], allowances: Sequence[Decimal], drop: int) -> Score:
    """The holes so far, each less its allowance, without the worst. One always counts.

    Of equally bad holes the earlier is dropped, and half a stroke rounds up.
    """
    net = {
        at: hole.over_par - allowance
        for at, (hole, allowance) in enumerate(zip(holes, allowances, strict=True))
        if hole.mark != Mark.OPEN
    }
    worst_first = sorted(net, key=net.__getitem__, reverse=True)
    dropped = worst_first[:-1][:drop]
    counted = sum(net[at] for at in worst_first[len(dropped) :])
    return Score(floor(counted + Decimal("0.5")), sorted(dropped))


def any_played(holes: list[Hole]) -> bool:
    return any(mark in (Mark.WON, Mark.RESIGNED) for mark, _ in holes)

"""How a run went, told so that it helps nobody who has yet to play the deal.

Chains in the order played would say which draws pay and which do not, so they are sorted. The
pace goes by the player's clock, and not by their place in the deck.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine import DRAW, Attempt, Entry, Line
from games import log
from games.models import Game

STRETCHES = 10
LONGEST_CHAINS = 6
BRISK, STEADY, THINKING, BACKWARD = "🟩", "🟨", "⬜", "🟥"


class Story(NamedTuple):
    pace: str  # A square for each tenth of the time. Empty if the run took none.
    chains: list[int]


def story_of(game: Game) -> Story:
    attempt, entries = Attempt(game.deal.rules, game.deal.deck), log.entries(game)
    gains = []
    for entry in entries:
        before = len(attempt.run.steps)
        attempt.apply(entry)
        gains.append(len(attempt.run.steps) - before)
    return Story(_pace(entries, gains), chains(attempt.run.line))


def chains(line: Line) -> list[int]:
    """The most moves made without a draw, longest first. One move is no chain."""
    runs = groupby(line, lambda move: move == DRAW)
    lengths = sorted((len(list(moves)) for drawn, moves in runs if not drawn), reverse=True)
    return [length for length in lengths[:LONGEST_CHAINS] if length > 1]


def _pace(entries: Sequence[Entry], gains: Sequence[int]) -> str:
    if not (any(gains) and (whole := max(entry.ms for entry in entries))):
        return ""
    stretches = [0] * STRETCHES
    for entry, gain in zip(entries, gains, strict=True):
        stretches[min(entry.ms * STRETCHES // whole, STRETCHES - 1)] += gain
    usual = sum(gains) // STRETCHES
    return "".join(_square(gain, usual) for gain in stretches)


def _square(gain: int, usual: int) -> str:
    if gain > 0:
        return BRISK if gain >= usual else STEADY
    return BACKWARD if gain else THINKING

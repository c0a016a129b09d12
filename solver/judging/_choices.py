"""Judging one choice: the move made against the other plans, in the same imagined worlds."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

import solver
from engine import FOUNDATION, Line, Move, Position, format_line
from solver import Verdict
from solver.judging._methods import method_of
from solver.judging._sight import Sight, in_world

STANDARD_ERRORS = 3  # A game has dozens of comparisons, so the usual two would cry wolf.
LEAST_GAP = 0.05

_WORTH = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: 0.5, Verdict.UNWINNABLE: 0.0}


class Option(Struct, frozen=True):
    plan: str
    chance: float  # The share of worlds that can be won after it.
    worse: bool  # The best option is clearly better.


class Judgement(Struct, frozen=True):
    stroke: int
    worlds: int
    options: list[Option]  # The move that was made comes first.

    @property
    def played(self) -> Option:
        return self.options[0]

    @property
    def best(self) -> Option:
        return max(self.options, key=lambda option: option.chance)

    @property
    def mistake(self) -> bool:
        return self.played.worse

    @property
    def gap(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def stake(self) -> float:
        """What the worst option gives away."""
        return self.best.chance - min(option.chance for option in self.options)


def alternatives(sight: Sight, move: Move) -> list[Line]:
    """What else the player could have settled on. With nothing, the move was no real choice."""
    position, method = sight.position, method_of(sight.position.rules)
    if method.is_idle(position, move):
        return []
    plans = method.plans(position, sight.unseen)
    plans = [plan for plan in plans if not is_idle_line(position, plan)]
    if sight.is_covered_by(1) and (win := solver.solve(position, method.proof_nodes[0]).line):
        plans = list(dict.fromkeys([first_decision(position, win), *plans]))
    return [plan for plan in plans if _aim(plan[0]) != _aim(move)]


def _aim(move: Move) -> tuple[str | None, bool]:
    return move.card, move.target == FOUNDATION


def is_idle_line(position: Position, line: Line) -> bool:
    return _idle_moves(position, line) == len(line)


def first_decision(position: Position, line: Line) -> Line:
    """The line as far as its first move that decides anything."""
    return line[: _idle_moves(position, line) + 1]


def first_play(position: Position, line: Line) -> Line:
    """The same, and on to the card that any draws are for."""
    decided = len(first_decision(position, line))
    return line[: next((end for end in range(decided, len(line)) if line[end - 1].card), None)]


def _idle_moves(position: Position, line: Line) -> int:
    is_idle = method_of(position.rules).is_idle
    for count, move in enumerate(line):
        if not is_idle(position, move):
            return count
        position = position.play(move)
    return len(line)


def judge(
    stroke: int, sight: Sight, plans: Sequence[Line], count: int, first: int = 0
) -> Judgement:
    results = [sample(sight, plan, count, first) for plan in plans]
    best, exact = max(results, key=sum), sight.is_covered_by(count)
    options = [
        Option(format_line(plan), round(fmean(row), 3), clearly_better(best, row, exact=exact))
        for plan, row in zip(plans, results, strict=True)
    ]
    return Judgement(stroke, len(best), options)


def sample(sight: Sight, plan: Line, count: int, first: int = 0) -> list[float]:
    """For each world after the plan: 1 if it can be won, 0 if not, a half if the search ran out."""
    reached, worlds = sight.position.play_line(plan), sight.worlds(count, first)
    nodes = method_of(reached.rules).sample_nodes
    nodes = nodes and nodes * (count // len(worlds))  # Fewer worlds share the same budget.
    return [_WORTH[solver.verdict(in_world(reached, world), nodes)] for world in worlds]


def clearly_better(one: Sequence[float], other: Sequence[float], *, exact: bool) -> bool:
    """A paired test. A world counts for ``one`` only when both sides of it are proven."""
    gains = [(a - b == 1) - (a < b) for a, b in zip(one, other, strict=True)]
    error = 0 if exact else stdev(gains) / sqrt(len(gains))
    return fmean(gains) >= LEAST_GAP and fmean(gains) > STANDARD_ERRORS * error


def accuracy(judgements: Sequence[Judgement]) -> int | None:
    """Of the winning chances at stake, the percentage that mistakes did not give away."""
    at_stake = sum(each.stake for each in judgements if each.stake >= LEAST_GAP)
    lost = sum(each.gap for each in judgements if each.mistake)
    return round(100 * (1 - lost / at_stake)) if at_stake else None

"""Honest odds: how often the pro would win after each of some plans."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import solver
from engine import Line
from solver import Verdict
from solver._registry import solitaire_of
from solver.judging._methods import method_of
from solver.judging._pro import Effort, first_world, tries
from solver.judging._sight import Sight, in_world

WORLDS = 200

_LEAST_EDGE, _EDGE_FOR_A_CARD, _MOST_CARDS = 1.15, 0.025, 16


@dataclass(frozen=True, slots=True)
class Odds:
    chance: float
    error: float  # The standard error of its gap to the best plan's chance.


def honest_odds(
    sight: Sight, plans: Sequence[Line], worlds: int = WORLDS, *, seed: int = 0
) -> list[Odds]:
    """For each plan, all in the same worlds. The empty plan gives the odds as the game stands.

    A plan may show unseen cards, but may not go on to play one.
    """
    import numpy as np

    if not plans:
        return []
    rows, chances = zip(*(_sample(sight, plan, worlds, seed) for plan in plans), strict=True)
    gaps = np.array(rows) - rows[chances.index(max(chances))]
    errors = gaps.std(axis=1) / worlds**0.5
    return [Odds(*pair) for pair in zip(chances, errors.tolist(), strict=True)]


def _sample(sight: Sight, plan: Line, worlds: int, seed: int) -> tuple[list[float], float]:
    """What each world is worth after the plan, and the chance that comes to."""
    reached = sight.position.play_line(plan)
    if sight.is_covered_by(1):
        verdict = solver.verdict(reached, method_of(reached.rules).proof_nodes[0])
        if verdict is not Verdict.UNKNOWN:
            chance = float(verdict is Verdict.WINNABLE)
            return [chance] * worlds, chance
    pro = solitaire_of(reached.rules).pro
    if pro is None:
        dealt = (in_world(reached, world) for world in sight.worlds(worlds, seed * worlds))
        wins = [float(next(tries(each, sight.unseen, [seed], Effort.PRO)).won) for each in dealt]
        return wins, fmean(wins)
    outlook = pro.Outlook(reached, sight.unseen)
    wins = outlook.chances(first_world(str(seed)), worlds).tolist()
    return wins, _pros_chance(fmean(wins), len(sight.unseen))


def _pros_chance(policys: float, unseen: int) -> float:
    """The pro's odds are better than its quick policy's, the more so with more to find out."""
    edge = _LEAST_EDGE + _EDGE_FOR_A_CARD * min(unseen, _MOST_CARDS)
    return edge * policys / (edge * policys + 1 - policys)

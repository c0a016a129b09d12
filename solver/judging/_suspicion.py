"""Whether a player's dailies show that they knew too much. docs/cheating.md has the reasoning.

Each kind of sign is a series of trials, which a cheat passes more often than an honest player can.
A trial adds the logarithm of that ratio, and the best sum over the latest runs makes the case.
"""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import accumulate
from math import log
from typing import Self

from msgspec import Struct

from engine import Line
from solver.judging._echoes import echoes
from solver.judging._story import Story


class Sign(StrEnum):
    PAR_LINE = "par_line"
    PRO_LINE = "pro_line"
    BEST_RUN = "best_run"  # The line of whoever led the board when the run ended.
    FORESIGHT = "foresight"  # A total that the seen cards seldom allow, by any line.


RUNS_WEIGHED = 30

# An honest player's sum passes log(N) from a given start at most one time in N. Sixty days of two
# games give 120 starts for each sign, and 1 player in 200 may be flagged in that time.
ENOUGH = log(120 * len(Sign) * 200)

_COPIER_FOLLOWS = 0.95
_HONEST_STRAYS = 0.2  # How often a person makes a given move that their kind of player would not.
# The same, for a line that honest play made: it counts as a fourth try beside the three sampled.
_HONEST_STRAYS_ALIKE = _HONEST_STRAYS + (1 - _HONEST_STRAYS) / 4
_SEER_SAVES = 0.9
_HONEST_SAVES_A_STROKE = 0.5
_HONEST_SAVES_AT_LEAST = 0.1
_SHARE_SAVED = 0.75


class Trials(Struct, frozen=True):
    count: int = 0
    passed: int = 0
    allowed: float = 0  # How many an honest player passes, at most, on average.
    weight: float = 0

    @classmethod
    def one(cls, passed: bool, honest: float, cheat: float) -> Self:
        return cls(
            1, int(passed), honest, log(cheat / honest if passed else (1 - cheat) / (1 - honest))
        )

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(
            self.count + other.count,
            self.passed + other.passed,
            self.allowed + other.allowed,
            self.weight + other.weight,
        )


class Case(Struct, frozen=True):
    sign: Sign
    dailies: int  # How many of the latest runs it rests on.
    trials: Trials


def weigh_run(
    story: Story, total: int, lines: Mapping[Sign, Line], hinted: Collection[str] = ()
) -> dict[Sign, Trials]:
    """What one run shows, given the lines that the site hands out for its deal."""
    found = {sign: _copying(story, sign, line, hinted) for sign, line in lines.items()}
    par, pro = (len(lines.get(sign, ())) for sign in (Sign.PAR_LINE, Sign.PRO_LINE))
    if 0 < par < pro:
        # The strokes between the two are what knowing every card is worth on this deal.
        saved = story.won and pro - total >= _SHARE_SAVED * (pro - par)
        honest = max(_HONEST_SAVES_A_STROKE ** (pro - par), _HONEST_SAVES_AT_LEAST)
        found[Sign.FORESIGHT] = Trials.one(saved, honest, _SEER_SAVES)
    return {sign: trials for sign, trials in found.items() if trials.count}


def _copying(story: Story, sign: Sign, line: Line, hinted: Collection[str]) -> Trials:
    """As judged by the kind of honest player that explains the run best."""
    strays = _HONEST_STRAYS if sign is Sign.PAR_LINE else _HONEST_STRAYS_ALIKE
    by_choice = (
        [_choice(followed, share, strays) for share in shares]
        for followed, shares in echoes(story, line, hinted)
    )
    by_kind = (sum(choices, Trials()) for choices in zip(*by_choice, strict=True))
    return min(by_kind, key=lambda trials: trials.weight, default=Trials())


def _choice(followed: bool, share: float, strays: float) -> Trials:
    if share < 1:
        return Trials.one(followed, strays + (1 - strays) * share, _COPIER_FOLLOWS)
    # To make the move that any such player makes is no evidence. To miss it is unlike a copier.
    return Trials() if followed else Trials.one(False, 1 - _HONEST_STRAYS, _COPIER_FOLLOWS)


def case_against(runs: Sequence[Mapping[Sign, Trials]]) -> Case | None:
    """The strongest case that is strong enough, from a player's runs of one game, latest first."""
    cases = (
        Case(sign, dailies, trials)
        for sign in Sign
        for dailies, trials in enumerate(
            accumulate(run.get(sign, Trials()) for run in runs[:RUNS_WEIGHED]), 1
        )
        if trials.weight >= ENOUGH
    )
    return max(cases, key=lambda case: case.trials.weight, default=None)

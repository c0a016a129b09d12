"""Fair deals: those that the pro wins under at least nine seeds in ten."""

import random
from dataclasses import dataclass, replace

from engine import Cards, Line, Rules
from solver import Grade, Level
from solver._grading import find_winnable, grade_without_take_backs, takes_back
from solver.judging._pro import Effort, tries

# A deal that is won only four times in five would pass nine tries in ten more than a third of the
# time. So it must win every one of these, which it does one time in eleven.
SEEDS = range(1, 12)
_BATCHES = (SEEDS[:1], SEEDS[1:4], SEEDS[4:])  # Most unfair deals are found out early.


@dataclass(frozen=True, slots=True)
class FairDeal:
    cards: Cards
    grade: Grade
    pro_line: Line  # Its length is the pro total.


def fair_line(rules: Rules, deal: Cards) -> Line | None:
    """The pro's win of median length, or None if the deal is not fair."""
    start, lines = rules.start(deal), []
    for seeds in _BATCHES:
        for game in tries(start, frozenset(start.face_down()), seeds, Effort.PRO):
            if not game.won:
                return None
            lines.append(game.line)
    return sorted(lines, key=len)[len(lines) // 2]


def find_fair_deal(
    rules: Rules, level: Level | None, chance: random.Random | None = None
) -> FairDeal:
    """As ``solver.find_deal``, but fair. Par, which costs most, is sought for a fair deal only."""
    while True:
        deal = find_winnable(rules, level, chance)
        if (line := fair_line(rules, deal)) and (found := grade_without_take_backs(rules, deal)):
            if len(line) < len(found.solution.line) and not takes_back(rules.start(deal), line):
                found = replace(found, solution=replace(found.solution, line=line))
            return FairDeal(deal, found, line)

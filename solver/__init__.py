"""Solvers for Golf and Klondike: verdicts, par and levels. No Django.

Everything here may be called from any thread. Numba is imported by the first search.
"""

from solver.grading import (
    find_deal,
    find_numbered_deal,
    grade,
    level_band,
    levels,
    rules_for_level,
    warm_up,
)
from solver.numbered import LAST_DEAL_NUMBER, numbered_deal, random_deal_number
from solver.readers import read_deal
from solver.results import Grade, Level, Solution, Verdict
from solver.search import hint, plain_win_rate, shortest, solve, useful_move, verdict

__all__ = [
    "LAST_DEAL_NUMBER",
    "Grade",
    "Level",
    "Solution",
    "Verdict",
    "find_deal",
    "find_numbered_deal",
    "grade",
    "hint",
    "level_band",
    "levels",
    "numbered_deal",
    "plain_win_rate",
    "random_deal_number",
    "read_deal",
    "rules_for_level",
    "shortest",
    "solve",
    "useful_move",
    "verdict",
    "warm_up",
]

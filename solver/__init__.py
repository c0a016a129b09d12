"""Solvers for Golf and Klondike: verdicts, par and levels. No Django.

Everything here may be called from any thread. Numba is imported by the first search.
"""

from solver._bands import Band
from solver._grading import (
    find_deal,
    find_numbered_deal,
    grade,
    level_band,
    levels,
    rules_for_level,
    warm_up,
)
from solver._numbered import LAST_DEAL_NUMBER, numbered_deal, random_deal_number
from solver._readers import read_deal
from solver._results import Grade, Level, Solution, Verdict
from solver._search import hint, plain_win_rate, shortest, solve, useful_move, verdict

__all__ = [
    "LAST_DEAL_NUMBER",
    "Band",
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

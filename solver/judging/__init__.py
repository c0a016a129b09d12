"""Judging play on what the player had seen: deal the unseen cards many ways, and solve each.

Everything here is deterministic and needs no Django. docs/coach.md says what it gets wrong.
"""

from solver.judging._analysis import Analysis, Findings
from solver.judging._choices import Judgement, Option, accuracy, first_play
from solver.judging._detours import Detour, Ending, detours
from solver.judging._fair import fair_plan
from solver.judging._proofs import Proof, Prover
from solver.judging._sight import Sight
from solver.judging._story import Story, Stroke

__all__ = [
    "Analysis",
    "Detour",
    "Ending",
    "Findings",
    "Judgement",
    "Option",
    "Proof",
    "Prover",
    "Sight",
    "Story",
    "Stroke",
    "accuracy",
    "detours",
    "fair_plan",
    "first_play",
]

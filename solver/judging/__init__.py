"""Judging play on what the player had seen: deal the unseen cards many ways, and play each.

Everything here is deterministic and needs no Django. docs/coach.md says what it gets wrong.
"""

from solver.judging._analysis import Analysis, Findings
from solver.judging._choices import Judgement, Option, accuracy, first_play, judge_stroke
from solver.judging._detours import Detour, Ending, detours
from solver.judging._fair_deals import FairDeal, fair_line, find_fair_deal
from solver.judging._lessons import Lesson
from solver.judging._odds import Odds, honest_odds
from solver.judging._pro import Effort, Try, fair_plan, pro_try
from solver.judging._proofs import Proof, Prover
from solver.judging._sight import Sight
from solver.judging._story import Story, Stroke
from solver.judging._suspicion import RUNS_WEIGHED, Case, Sign, Trials, case_against, weigh_run

__all__ = [
    "RUNS_WEIGHED",
    "Analysis",
    "Case",
    "Detour",
    "Effort",
    "Ending",
    "FairDeal",
    "Findings",
    "Judgement",
    "Lesson",
    "Odds",
    "Option",
    "Proof",
    "Prover",
    "Sight",
    "Sign",
    "Story",
    "Stroke",
    "Trials",
    "Try",
    "accuracy",
    "case_against",
    "detours",
    "fair_line",
    "fair_plan",
    "find_fair_deal",
    "first_play",
    "honest_odds",
    "judge_stroke",
    "pro_try",
    "weigh_run",
]

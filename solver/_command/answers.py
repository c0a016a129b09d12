"""Solving one deal, and putting the answer in JSON or in words."""

import json
import time
from dataclasses import dataclass
from typing import Any

from engine import Position, Rules
from solver import Grade, Solution, Verdict, grade, hint, solve
from solver._command.describe import describe, describe_try
from solver._command.inputs import STANDARD_INPUT
from solver._readers import ReadDeal
from solver.judging import Try, pro_try


@dataclass(frozen=True, slots=True)
class Question:
    rules: Rules
    graded: bool
    nodes: int | None
    as_json: bool
    pro_seed: int | None = None  # None asks for no try by the pro.

    def answer_all(self, deals: list[ReadDeal]) -> list[str]:
        return [self.answer(deal) for deal in deals]

    def answer(self, deal: ReadDeal) -> str:
        start = self.rules.start(deal.cards)
        began = time.thread_time()
        found = grade(self.rules, deal.cards, self.nodes) if self.graded else None
        solution = found.solution if found else solve(start, self.nodes)
        ms = (time.thread_time() - began) * 1000
        began = time.thread_time()
        pro = None if self.pro_seed is None else pro_try(self.rules, deal.cards, self.pro_seed)
        pro_ms = (time.thread_time() - began) * 1000
        if self.as_json:
            return json.dumps(_fields(deal, solution, ms, found) | _pro_fields(pro, pro_ms))
        label = deal.label + ("" if deal.file in (None, STANDARD_INPUT) else f" in {deal.file}")
        text = describe(label, start, solution if found else _tidied(start, solution), found)
        return f"{text}\n{describe_try(start, pro)}" if pro else text


def _fields(deal: ReadDeal, solution: Solution, ms: float, found: Grade | None) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "deal": deal.label,
        "verdict": solution.verdict,
        "moves": [str(move) for move in solution.line],
        "nodes": solution.nodes,
        "ms": round(ms, 3),
    }
    if deal.file:
        fields["file"] = deal.file
    if found:
        fields.update(
            par=found.par,
            par_proven=found.par is not None and solution.shortest,
            plain_win_rate=found.plain_win_rate,
            level=found.level,
        )
    return fields


def _pro_fields(pro: Try | None, ms: float) -> dict[str, Any]:
    if pro is None:
        return {}
    return {"pro": {"won": pro.won, "moves": [str(move) for move in pro.line], "ms": round(ms, 3)}}


def _tidied(start: Position, solution: Solution) -> Solution:
    """The first line found may wander, which matters to someone holding real cards."""
    if solution.verdict is not Verdict.WINNABLE:
        return solution
    tidy = hint(start)
    return tidy if 0 < len(tidy.line) <= len(solution.line) else solution

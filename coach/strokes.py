"""Where a win's total went, against par."""

from typing import NamedTuple

from django.utils.translation import gettext

from coach.report import Report
from engine import HINT_PENALTY
from solver.judging import Detour, detours

_MOST_DETOURS = 5


class Spending(NamedTuple):
    par: int
    parts: dict[str, int]  # With par, they add up to the total.
    detours: list[Detour]


def spending(report: Report) -> Spending | None:
    game = report.game
    if not (report.story.won and report.review.done):
        return None
    par, line = len(report.par_line), len(report.story.last_line)
    hints = HINT_PENALTY * game.hints
    way = gettext("A longer way round") if line > par else gettext("A shorter way than par")
    parts = {
        way: line - par,
        gettext("Moves taken back"): game.strokes - line,
        gettext("Hints"): hints,
        gettext("Cards seen, then taken back"): game.total - game.strokes - hints,
    }
    worst = sorted(detours(report.found.endings), key=lambda detour: -detour.extra)[:_MOST_DETOURS]
    return Spending(
        par,
        {name: strokes for name, strokes in parts.items() if strokes},
        sorted(worst, key=lambda detour: detour.first),
    )

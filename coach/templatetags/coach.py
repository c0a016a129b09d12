from typing import Any

from django import template

import solver
from accounts.models import Player
from coach import puzzles
from coach.day_study import DaySummary
from coach.models import Review
from common import formats
from engine import Line, Move, Rules
from frontend.charts import Point
from games import wording
from games.models import Deal

register = template.Library()

_CHARTED_REVIEWS = 30
_SLIP_BARS = 8

register.filter("chance", wording.percent)


@register.filter
def doing(plan: Line | Move) -> str:
    return wording.doing((plan,) if isinstance(plan, Move) else plan)


@register.filter
def under(plan: str, rules: Rules) -> Line:
    return rules.parse_line(plan)


@register.filter
def short(card: str) -> str:
    return wording.short(Move(card))


@register.filter
def slip_bars(day_summary: DaySummary) -> list[Point]:
    """How many runs went wrong in each stretch of moves."""
    last = max(day_summary.slips_by_move)
    width = -(-last // _SLIP_BARS)
    return [
        Point(
            f"{first}–{first + width - 1}" if width > 1 else str(first),
            sum(day_summary.slips_by_move[move] for move in range(first, first + width)),
        )
        for first in range(1, last + 1, width)
    ]


@register.inclusion_tag("coach/review/level.html")
def level_reason(deal: Deal) -> dict[str, Any]:
    level = solver.Level(deal.level) if deal.level else None
    known = level is not None and level in solver.levels(deal.rules)
    return {"deal": deal, "band": solver.level_band(deal.rules, level) if level and known else None}


@register.inclusion_tag("coach/accuracy.html")
def accuracy_panel(player: Player | None, rules: Rules) -> dict[str, Any]:
    reviews = Review.objects.filter(
        game__player=player, game__deal__rules_key=rules.key, game__practice=False
    )
    latest = reviews.exclude(accuracy=None).order_by("-game__ended_at")[:_CHARTED_REVIEWS]
    rows = list(latest.values_list("game__ended_at", "accuracy", "stored__honest"))[::-1]
    points = [
        Point(formats.day(when, "short"), figure or 0, highlight=not honest)
        for when, figure, honest in rows
        if when
    ]
    all_seeing = any(point.highlight for point in points)
    return {"points": points, "all_seeing": all_seeing, "due": puzzles.due_puzzles(player).count()}

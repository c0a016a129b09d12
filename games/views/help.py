"""How to play. Every figure in these pages comes from the code that applies it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

import solver
from accounts import zones
from engine import HINT_PENALTY, PEEK_PENALTY, SOLITAIRES, Rules
from games import dailies
from games.views.common import SOLITAIRE_TITLES, rule_sets_of, tabs

EXAMPLE_DEAL = 2
_PENALTIES = {"HINT_PENALTY": HINT_PENALTY, "PEEK_PENALTY": PEEK_PENALTY}


@require_safe
def about_dailies(request: HttpRequest) -> HttpResponse:
    today = timezone.now().date()
    monday = today - today.weekday() * zones.DAY
    context = {
        **_PENALTIES,
        "solitaires": SOLITAIRE_TITLES,
        "level": dailies.DAILY_LEVEL,
        "closes_at": dailies.closes_at(today),
        "days_between_zone_changes": zones.BETWEEN_CHANGES.days,
        "week": [
            (dailies.daily_rules(name, monday), dailies.daily_rules(name, monday - zones.DAY))
            for name in SOLITAIRES
        ],
    }
    return render(request, "games/help/dailies.html", context)


@require_safe
def how_to_play(request: HttpRequest, solitaire: str) -> HttpResponse:
    rule_sets = rule_sets_of(solitaire)
    rules = rule_sets[0]
    context = {
        **_PENALTIES,
        **rules.figures,
        **tabs(rules),
        "start": rules.start(solver.numbered_deal(rules, EXAMPLE_DEAL)),
        "levels": list(solver.Level),
        "bands": [(each, [_band(each, level) for level in solver.Level]) for each in rule_sets],
    }
    return render(request, f"games/{rules.game}/help.html", context)


def _band(rules: Rules, level: solver.Level) -> str:
    if level not in solver.levels(rules):
        return "–"
    low, high = (f"{round(100 * rate, 2):g}" for rate in solver.level_band(rules, level))
    if low == "0":
        return f"<{high}%"
    return f"{low}%+" if high == "100" else f"{low}–{high}%"

"""A player's own statistics, one rule set at a time."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.models import Player
from accounts.sessions import current_player
from common import formats
from engine import RULE_SETS
from frontend.charts import Point
from games import statistics
from games.statistics import Played, Summary, summarise
from games.views.common import rule_sets_of, tabs
from solver import Level

RECENT_GAMES = 10
CHARTED_GAMES = 30
CHARTED_DAYS = 14
FORM_GAMES = 10


@require_safe
def statistics_page(request: HttpRequest, solitaire: str | None = None) -> HttpResponse:
    player = current_player(request)
    counts = statistics.played_and_won(player)
    offered = {rules.key: rules for rules in rule_sets_of(solitaire)} if solitaire else RULE_SETS
    most_played = max(offered, key=lambda key: counts.get(key, Summary()).played)
    rules = offered.get(request.GET.get("rules", ""), offered[most_played])
    games = statistics.history(player, rules)
    by_level = {level: summarise([one for one in games if one.level == level]) for level in Level}
    context = {
        **tabs(rules),
        **_charts(player, games),
        "rules": rules,
        "rule_sets": rules.variants(),
        "summary": summarise(games),
        "by_level": {level: figures for level, figures in by_level.items() if figures.played},
        "recent": statistics.latest_games(player, rules)[:RECENT_GAMES],
        "zone": zones.current_zone(player),
    }
    return render(request, "games/statistics.html", context)


def _charts(player: Player | None, games: Sequence[Played]) -> dict[str, Any]:
    today, zone = zones.today(player), zones.current_zone(player)
    by_day = statistics.games_by_day(games, today, CHARTED_DAYS, zone)
    numbered = list(enumerate(games, 1))
    form = [
        Point(f"#{number}", summarise(games[max(0, number - FORM_GAMES) : number]).win_rate)
        for number, _ in numbered[-CHARTED_GAMES:]
    ]
    against_par = [
        Point(f"#{number}", game.total - game.par, game.total <= game.par)
        for number, game in numbered
        if game.won and game.par
    ]
    return {
        "form": form,
        "form_caption": gettext("Win rate over the last %(games)s games") % {"games": FORM_GAMES},
        "against_par": against_par[-CHARTED_GAMES:],
        "activity": [Point(formats.day(day, "short"), count) for day, count in by_day.items()],
    }

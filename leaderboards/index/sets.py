"""Which sets are kept: one for each recent daily, and for each period that its points go to.

A set is named for its game and its date or period, as in golf/2026-12-25 or golf/all-time.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from django.utils import timezone

from games.dailies import find_daily
from games.models import Round
from leaderboards import periods
from leaderboards.index.members import KEY_COLUMNS, POINTS, member, members_of
from leaderboards.models import Result, Tally

DAYS_KEPT = 3
_READ_TOGETHER = 10_000


def name_of(solitaire: str, when: date | str) -> str:
    return f"{solitaire}/{when}"


def is_kept(name: str, days_of_grace: int = 0) -> bool:
    return _last_day(name) >= _first_day_kept() - timedelta(days=days_of_grace)


def kept_now() -> list[str]:
    """The newest dailies first."""
    opened = Round.objects.filter(day__gte=_first_day_kept(), opens_at__lte=timezone.now())
    dailies = [(each.solitaire, each.day) for each in opened.order_by("-day") if each.day]
    points = {name_of(game, period) for game, day in dailies for period in periods.names_for(day)}
    return [name_of(*daily) for daily in dailies] + sorted(points)


def members_in_sql(name: str) -> Iterator[bytes]:
    solitaire, _, when = name.partition("/")
    if periods.named(when, date.min):
        tallies = Tally.objects.filter(solitaire=solitaire, period=when, by_points__isnull=False)
        pairs = tallies.values_list("by_points", "player_id").iterator(_READ_TOGETHER)
        return (member(POINTS, key or 0, player_id) for key, player_id in pairs)
    daily = find_daily(solitaire, date.fromisoformat(when))
    ranked = Result.objects.filter(round=daily, by_total__isnull=False)
    rows = ranked.values_list("player_id", "unaided", *KEY_COLUMNS).iterator(_READ_TOGETHER)
    return (each for row in rows for each in members_of(*row))


def _first_day_kept() -> date:
    return timezone.now().date() - timedelta(days=DAYS_KEPT)


@lru_cache(maxsize=64)
def _last_day(name: str) -> date:
    when = name.partition("/")[2]
    period = periods.named(when, date.min)
    return period.last if period else date.fromisoformat(when)

"""A player's trophies. None is stored, so strikes, bans and rebuilds need no step of their own."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts import zones
from accounts.models import Player
from common import formats
from engine import SOLITAIRES
from games import dailies
from leaderboards import periods, streaks, trophy_rules
from leaderboards.models import EITHER, Result, Streak, Tally
from leaderboards.streak_rules import OPEN, History
from leaderboards.streak_today import StreakToday
from leaderboards.trophy_rules import BRONZE, GOLD, LEAST_PLAYERS, PERFECT, SILVER, MonthWon

_MEDALS = {
    BRONZE: gettext_lazy("Bronze"),
    SILVER: gettext_lazy("Silver"),
    GOLD: gettext_lazy("Gold"),
    PERFECT: gettext_lazy("Perfect"),
}


class Trophy(NamedTuple):
    kind: str
    icon: str
    title: str
    note: str


class Progress(NamedTuple):
    won: MonthWon
    trophy: Trophy | None
    target: int  # Of dates won.
    outlook: str


def shelf(player: Player) -> list[Trophy]:
    """Milestones, first places, and then the months from the latest back."""
    own = streaks.streaks_of([player])[player.pk]
    months = trophy_rules.months_won(
        [own[name].history for name in SOLITAIRES], zones.today(player)
    )
    return [
        *map(_milestone, reversed(trophy_rules.milestones(own[EITHER].best))),
        *_first_places(player),
        *filter(None, map(_medal, months)),
    ]


def progress(outlook: StreakToday) -> Progress:
    today, month = outlook.today, periods.month_of(outlook.today)
    won = trophy_rules.month_won(month, outlook.histories)
    dates_left = (month.last - today).days + (bool(outlook.left) and not outlook.won_today)
    dates_left += outlook.streak.calendar.span(month.first, today.day).count(OPEN)
    trophy = _medal(won)
    if not (within_reach := won.next_medal(dates_left)):
        if trophy:
            words = gettext("%(medal)s is yours.") % {"medal": trophy.title}
        else:
            words = gettext("Win on ten days of a month for a trophy.")
        return Progress(won, trophy, month.last.day, words)
    medal, more = within_reach
    words = ngettext(
        "%(medal)s is %(count)s day away.", "%(medal)s is %(count)s days away.", more
    ) % {"medal": _MEDALS[medal], "count": more}
    return Progress(won, trophy, won.targets[medal], words)


def earned_by(result: Result, headline: Streak) -> list[Trophy]:
    """What this very win brought, so that the day's other win does not bring it again."""
    assert result.day
    if not result.won or result.struck:
        return []
    month = periods.month_of(result.day)
    wins = result.player.results.filter(
        won=True, struck=False, day__range=(month.first, month.last)
    )
    games = dict.fromkeys(SOLITAIRES, History(month.first))
    for day, solitaire in wins.order_by("game__ended_at", "pk").values_list("day", "solitaire"):
        assert day
        before = trophy_rules.month_won(month, games.values())
        games[solitaire] = games[solitaire].with_result(day, True)
        if (day, solitaire) == (result.day, result.solitaire):
            return list(
                _gained(before, trophy_rules.month_won(month, games.values()), day, headline)
            )
    return []


def _gained(before: MonthWon, after: MonthWon, day: date, headline: Streak) -> Iterator[Trophy]:
    if after.medal != before.medal and (medal := _medal(after)):
        yield medal
    if after.either > before.either and (days := trophy_rules.milestone_on(day, headline.calendar)):
        yield _milestone(days)


def _medal(won: MonthWon) -> Trophy | None:
    if won.medal is None:
        return None
    return Trophy(won.medal, "trophy", str(_MEDALS[won.medal]), won.month.title)


def _milestone(days: int) -> Trophy:
    title = ngettext("%(count)s-day streak", "%(count)s-day streak", days) % {"count": days}
    return Trophy("milestone", "flame", title, gettext("Milestone"))


def _first_places(player: Player) -> Iterator[Trophy]:
    """One trophy for all of a player's months, one for their weeks and one for their days."""
    now = timezone.now()
    results = player.results.filter(day__isnull=False, round__closes_at__lte=now)
    led = _leading(results, "by_total", ["round"]).order_by("day").values_list("day", "solitaire")
    days = [(day, solitaire) for day, solitaire in led if day]
    spans: dict[str, list[tuple[periods.Period, str]]] = {"month": [], "week": []}
    tallies: QuerySet[Tally] = player.tallies.exclude(period=periods.ALL_TIME)
    tallies = _leading(tallies, "by_points", ["solitaire", "period"]).order_by("period")
    for name, solitaire in tallies.values_list("period", "solitaire"):
        period = periods.named(name, now.date())
        if period and dailies.closes_at(period.last) <= now:
            spans[period.kind].append((period, solitaire))
    if months := spans["month"]:
        title = ngettext(
            "Topped %(count)s monthly board", "Topped %(count)s monthly boards", len(months)
        )
        yield _first(title, len(months), months[-1][0].title, months[-1][1])
    if weeks := spans["week"]:
        title = ngettext(
            "Topped %(count)s weekly board", "Topped %(count)s weekly boards", len(weeks)
        )
        yield _first(title, len(weeks), weeks[-1][0].title, weeks[-1][1])
    if days:
        title = ngettext("Topped %(count)s daily board", "Topped %(count)s daily boards", len(days))
        yield _first(title, len(days), formats.day(days[-1][0], "short_year"), days[-1][1])


def _first(title: str, count: int, when: str, solitaire: str) -> Trophy:
    latest = {"game": gettext(SOLITAIRES[solitaire].title), "when": when}
    note = gettext("Latest: %(game)s, %(when)s") % latest
    return Trophy("first", "star", title % {"count": count}, note)


def _leading(own: QuerySet[Any], key: str, board: list[str]) -> QuerySet[Any]:
    """Those that lead a board with players enough. Each reads only the top of its board's index."""
    same_board = {f"{key}__isnull": False, **{name: OuterRef(name) for name in board}}
    keys = own.model.objects.filter(**same_board).order_by(key).values(key)
    best, last = Subquery(keys[:1]), Subquery(keys[LEAST_PLAYERS - 1 : LEAST_PLAYERS])
    tops: QuerySet[Any] = own.alias(best=best, last=last)
    return tops.filter(best=F(key), last__isnull=False)

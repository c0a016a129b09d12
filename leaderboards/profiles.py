"""What a profile says of a player's dailies."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Min, Q, Sum
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import Player
from common import formats
from engine import SOLITAIRES
from frontend.calendars import Day, month_after
from frontend.charts import Point
from leaderboards.models import Result, Streak
from leaderboards.streak_rules import EARNED, FROZEN, LOST, SKIPPED, WON

FORM_DAILIES = 30


class Records(NamedTuple):
    game: str
    title: str
    played: int
    wins: int
    unaided_wins: int
    points: int
    best_over_par: int | None
    best_ms: int | None
    form: list[Point]

    @property
    def win_rate(self) -> int:
        return round(100 * self.wins / self.played)

    @property
    def best_to_par(self) -> str:
        if self.best_over_par is None:
            return "–"
        return f"{self.best_over_par:+}".replace("-", "−") if self.best_over_par else gettext("par")


def records(player: Player) -> list[Records]:
    """For each game that the player has played."""
    dailies = player.results.filter(day__isnull=False, struck=False)
    won = Q(won=True)
    figures = dailies.values_list("solitaire").annotate(
        Count("pk"),
        wins=Count("pk", filter=won),
        unaided_wins=Count("pk", filter=won & Q(unaided=True)),
        all_points=Sum("points"),
        best_over_par=Min(F("total") - F("round__deal__par"), filter=won),
        best_ms=Min("ms", filter=won),
    )
    by_game = {row[0]: row[1:] for row in figures}
    found = []
    for name, rules in SOLITAIRES.items():
        latest = dailies.filter(solitaire=name).order_by("-day").values_list("day", "points")
        if name in by_game:
            form = [Point(formats.day(on, "short"), got) for on, got in latest[:FORM_DAILIES] if on]
            found.append(Records._make((name, rules.title, *by_game[name], form[::-1])))
    return found


def calendar_days(player: Player, streak: Streak, first: date) -> dict[date, Day]:
    """A month's dates, each with its results in words and a link to its board."""
    looks = {
        WON: Day("won"),
        EARNED: Day("won", gettext("Earned a freeze")),
        LOST: Day("played"),
        FROZEN: Day("frozen", gettext("A freeze kept the streak")),
        SKIPPED: Day("", gettext("Skipped by a change of time zone")),
    }
    length = (month_after(first) - first).days
    marks = enumerate(streak.calendar.span(first, length), 1)
    days = {first.replace(day=number): looks.get(mark, Day()) for number, mark in marks}
    results = player.results.filter(day__gte=first, day__lt=month_after(first))
    for result in results.order_by("-solitaire"):
        assert result.day
        day = days[result.day]
        days[result.day] = day._replace(
            note=". ".join(filter(None, (day_of(result).note, day.note))),
            url=reverse("leaderboards:day", args=[result.solitaire, result.day]),
        )
    return days


def day_of(result: Result) -> Day:
    """One result, as any calendar shows it."""
    facts = {"game": gettext(SOLITAIRES[result.solitaire].title), "total": result.total}
    if result.struck and result.game.by_bot:
        return Day("played", gettext("%(game)s played by a bot") % facts)
    if result.struck:
        return Day("played", gettext("%(game)s struck by an admin") % facts)
    if result.won:
        return Day("won", gettext("%(game)s won in %(total)s") % facts)
    return Day("played", gettext("%(game)s resigned") % facts)

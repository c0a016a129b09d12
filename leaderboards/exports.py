"""This app's share of a player's data."""

from collections.abc import Iterator, Mapping

from django.db.models import F
from django.utils.translation import gettext_lazy

from accounts.models import Player
from common import exports, outbound
from engine import Outcome
from leaderboards import reminders, streaks

_COLUMNS = ("day", "game", "par", *Outcome._fields, "points", "struck")


def register() -> None:
    exports.register_table("results", _COLUMNS, _results, gettext_lazy("Download your results"))
    exports.register_section("results", _results)
    exports.register_section("points", _points)
    exports.register_section("streaks", _streaks)
    exports.register_section("evening_reminder", reminders.is_on)
    exports.register_section("push_reminders", _devices)


def _results(player: Player) -> Iterator[Mapping[str, object]]:
    results = player.results.annotate(par=F("round__deal__par"))
    for result in exports.one_by_one(results, "round__opens_at", "solitaire"):
        yield {name: getattr(result, "solitaire" if name == "game" else name) for name in _COLUMNS}


def _points(player: Player) -> list[Mapping[str, object]]:
    tallies = player.tallies.order_by("solitaire", "period")
    return [
        {"game": each.solitaire, "period": each.period, "points": each.points, "wins": each.wins}
        for each in tallies
    ]


def _streaks(player: Player) -> dict[str, object]:
    return {
        kind: {"current": streak.current, "best": streak.best, "freezes": streak.freezes}
        for kind, streak in streaks.streaks_of([player])[player.pk].items()
    }


def _devices(player: Player) -> list[Mapping[str, object]]:
    """Without their addresses and keys, which are secrets as a session's key is."""
    return [
        {"service": outbound.origin_of(each.endpoint), "topics": each.topics}
        for each in player.devices.order_by("pk")
    ]

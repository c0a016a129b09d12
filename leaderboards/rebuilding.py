"""Deriving results, points and streaks afresh from the games. Only what differs is written."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from engine import Status
from games.models import Game
from leaderboards import results, streaks, tallies
from leaderboards.index import outbox
from leaderboards.locks import lock_players
from leaderboards.models import RankIndex, Result, Streak, Strike, Tally

_PLAYERS_TOGETHER = 20  # Few, because on SQLite each batch keeps every other writer waiting.
_NOT_DERIVED = ("id", "announced")

Derived = TypeVar("Derived", Result, Tally, Streak)


def rebuild() -> int:
    """Safe while the site runs. Answers how many rows were wrong or missing."""
    mended, last = 0, 0
    players = Player.objects.filter(is_guest=False).order_by("pk").values_list("pk", flat=True)
    while ids := list(players.filter(pk__gt=last)[:_PLAYERS_TOGETHER]):
        mended, last = mended + recount(ids), ids[-1]
    RankIndex.objects.all().delete()
    return mended


@transaction.atomic
def recount(player_ids: Collection[int]) -> int:
    players = lock_players(player_ids)
    derived = _results_from_games(players)
    new_tallies: dict[int, tallies.Tallies] = defaultdict(dict)
    new_streaks: dict[int, streaks.Streaks] = defaultdict(dict)
    for result in derived:
        if result.day:
            tallies.enter(new_tallies[result.player_id], result)
            streaks.enter(new_streaks[result.player_id], result)
    streak_rows = [row for each in new_streaks.values() for row in each.values()]
    tally_rows = [row for each in new_tallies.values() for row in each.values()]
    streaks.count(streak_rows)

    written, mended = _store(Result.objects.filter(player__in=players), derived, "game_id")
    for result in written:
        results.boards_changed(result, present=True)
    stored_tallies = Tally.objects.filter(player__in=players)
    recounted, differed = _store(stored_tallies, tally_rows, "player_id", "solitaire", "period")
    outbox.note(outbox.of_tallies(recounted, present=True))
    stored_streaks = Streak.objects.filter(player__in=players)
    return mended + differed + _store(stored_streaks, streak_rows, "player_id", "solitaire")[1]


@transaction.atomic
def set_struck(games: Iterable[Game], struck: bool) -> None:
    """A struck run keeps its log, and earns no rank, no points and no day of a streak."""
    games = list(games)
    if struck:
        Strike.objects.bulk_create([Strike(game=game) for game in games], ignore_conflicts=True)
    else:
        Strike.objects.filter(game__in=games).delete()
    recount({game.player_id for game in games})


def _results_from_games(players: dict[int, Player]) -> list[Result]:
    ended = (
        Game.objects.filter(player__in=players, round__isnull=False)
        .exclude(status=Status.PLAYING)
        .prefetch_related("round", "deal")
        .annotate(struck=Exists(Strike.objects.filter(game=OuterRef("pk"))))
    )
    return [results.result_of(game, players[game.player_id], struck=game.struck) for game in ended]


def _store(
    stored: QuerySet[Derived], right: Iterable[Derived], *identity: str
) -> tuple[list[Derived], int]:
    """Make the stored rows equal the right ones. Answers those written, and how many differed."""
    fields = stored.model._meta.concrete_fields
    values = attrgetter(*(field.attname for field in fields if field.name not in _NOT_DERIVED))
    old, new = {values(row): row for row in stored}, {values(row): row for row in right}
    wrong: list[Derived] = [old[key] for key in old.keys() - new.keys()]
    missing: list[Derived] = [new[key] for key in new.keys() - old.keys()]
    stored.filter(pk__in=[row.pk for row in wrong]).delete()
    stored.bulk_create(missing, batch_size=500)
    return missing, len(set(map(attrgetter(*identity), [*wrong, *missing])))

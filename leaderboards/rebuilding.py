"""Deriving results, points and streaks afresh from the games. Only what differs is written."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import TypeVar

from django.db import transaction
from django.db.models import Count, Exists, Model, OuterRef, QuerySet

from accounts.models import Player
from engine import Status
from games.models import Game
from leaderboards import board_cache, results, streaks, strike_notices, tallies
from leaderboards.index import outbox
from leaderboards.locks import lock_players
from leaderboards.models import RankIndex, Result, Streak, Strike, Tally

# Few, because on SQLite each batch keeps every other writer waiting.
_PLAYERS_TOGETHER, _RUNS_TOGETHER = 20, 1000
_ROWS_A_QUERY = 500
_NOT_DERIVED = ("id", "announced")

Derived = TypeVar("Derived", Result, Tally, Streak)


def rebuild() -> int:
    """Safe while the site runs. Answers how many rows were wrong or missing."""
    mended, last = 0, 0
    while ids := _batch_after(last):
        mended, last = mended + recount(ids), ids[-1]
    RankIndex.objects.all().delete()
    return mended


def _batch_after(player_id: int) -> list[int]:
    """The next few players, ending with the one whose runs fill the batch."""
    players = Player.objects.filter(is_guest=False, pk__gt=player_id).order_by("pk")
    ids = list(players.values_list("pk", flat=True)[:_PLAYERS_TOGETHER])
    ranked = Game.objects.filter(player__in=ids, round__isnull=False)
    runs, room = dict(ranked.values_list("player").annotate(Count("pk"))), _RUNS_TOGETHER
    for taken, pk in enumerate(ids, 1):
        room -= runs.get(pk, 0)
        if room <= 0:
            return ids[:taken]
    return ids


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
    board_cache.clear()
    stored_streaks = Streak.objects.filter(player__in=players)
    return mended + differed + _store(stored_streaks, streak_rows, "player_id", "solitaire")[1]


def set_struck(games: Iterable[Game], struck: bool) -> None:
    """A struck run keeps its log, and earns no rank, no points and no day of a streak."""
    by_player = defaultdict(list)
    for game in games:
        by_player[game.player_id].append(game)
    for player_id, own in by_player.items():
        _set_own_struck(player_id, own, struck)


@transaction.atomic
def _set_own_struck(player_id: int, games: list[Game], struck: bool) -> None:
    lock_players([player_id])
    strikes = dict(Strike.objects.filter(game__player=player_id).values_list("game", "pk"))
    changed = [game for game in games if (game.pk in strikes) != struck]
    if not changed:
        return
    if struck:
        Strike.objects.bulk_create([Strike(game=game) for game in changed], _ROWS_A_QUERY)
    else:
        _delete(Strike, [strikes[game.pk] for game in changed])
    recount([player_id])
    strike_notices.tell_player(changed, struck)


def _results_from_games(players: dict[int, Player]) -> list[Result]:
    ended = (
        Game.objects.filter(player__in=players, round__isnull=False)
        .exclude(status=Status.PLAYING)
        .select_related("round", "deal")
        .defer("deal__cards", "deal__line")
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
    _delete(stored.model, [row.pk for row in wrong])
    stored.bulk_create(missing, _ROWS_A_QUERY)
    return missing, len(set(map(attrgetter(*identity), [*wrong, *missing])))


def _delete(model: type[Model], keys: list[int]) -> None:
    """A few at a time, as a query can hold only so many values."""
    for start in range(0, len(keys), _ROWS_A_QUERY):
        model._default_manager.filter(pk__in=keys[start : start + _ROWS_A_QUERY]).delete()

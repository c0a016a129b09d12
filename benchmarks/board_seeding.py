"""Boards of made-up outcomes, written in bulk. Run by `harness.call`."""

import random
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import count, product
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts import zones
from accounts.models import Friendship, Player
from benchmarks.seeding import signed_in
from engine import SOLITAIRES, Outcome, ranking
from games import dailies
from games.models import Game, Round
from leaderboards import periods, streaks
from leaderboards.index import upkeep
from leaderboards.models import EITHER, IndexChange, RankIndex, Result, Streak, Tally
from leaderboards.streak_rules import LOST, WON
from tests.support.games import make_daily

_PAR = 35  # Of the tests' Golf deal.
_game_ids = count(1)


def _insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Many times quicker than `bulk_create`. Fields that are not named take their defaults."""
    blank, options = model(), model._meta
    rest = [f for f in options.concrete_fields if f.attname not in names and not f.primary_key]
    defaults = [field.get_db_prep_save(getattr(blank, field.attname), connection) for field in rest]
    columns = ", ".join(f'"{name}"' for name in (*names, *(field.column for field in rest)))
    whole = ((*row, *defaults) for row in rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {options.db_table} ({columns}) FROM STDIN") as copy:
                for row in whole:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * (len(names) + len(rest)))
            query = f"INSERT INTO {options.db_table} ({columns}) VALUES ({places})"
            cursor.executemany(query, whole)  # type: ignore[arg-type]  # Any iterable will do.


def _figures(outcome: Outcome) -> tuple[Any, ...]:
    keys = (ranking.sort_key(outcome, order) for order in ranking.Order)
    return *outcome, ranking.points(outcome, _PAR), ranking.is_unaided(outcome), *keys


def _random_figures(chance: random.Random) -> tuple[Any, ...]:
    won, hints = chance.random() < 0.7, chance.choice((0, 0, 1))
    undos, ms = chance.choice((0, 2, 5)), chance.randrange(60_000, 900_000)
    strokes = _PAR + int(chance.expovariate(0.1))
    cards_left = 0 if won else chance.randint(1, 20)
    return _figures(Outcome(won, strokes + 5 * hints, strokes, hints, undos, cards_left, ms, None))


def _runs(daily: Round, player_ids: Sequence[int], figures: Iterable[tuple[Any, ...]]) -> None:
    round_id, deal_id, solitaire, day = daily.pk, daily.deal_id, daily.solitaire, str(daily.day)
    games = [(f"{next(_game_ids):032x}", pk, round_id) for pk in player_ids]
    names = ("id", "player_id", "round_id", "deal_id", "status")
    _insert(Game, names, ((*game, deal_id, "won") for game in games))
    _insert(
        Result,
        (
            *("game_id", "player_id", "round_id", "solitaire", "day", *Outcome._fields),
            *("points", "unaided", "by_total", "by_time", "by_score"),
        ),
        ((*game, solitaire, day, *each) for game, each in zip(games, figures, strict=True)),
    )


@contextmanager
def _loading() -> Iterator[None]:
    """Indexes are made afterwards, and foreign keys go unchecked."""
    indexes = [(model, index) for model in (Game, Result, Tally) for index in model._meta.indexes]
    postgres = connection.vendor == "postgresql"
    with connection.schema_editor() as editor:
        for model, index in indexes:
            editor.remove_index(model, index)
    with connection.cursor() as cursor, connection.constraint_checks_disabled():
        cursor.execute(
            "SET session_replication_role = replica" if postgres else "PRAGMA cache_size = -400000"
        )
        with transaction.atomic():
            yield
            for model, index in indexes:
                cursor.execute(str(index.create_sql(model, editor)))
        if postgres:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have by now.


def _history(circle: Sequence[int], first: date, days: int, chance: random.Random) -> None:
    """Every one of the circle has played both games on every day, which is the worst case."""
    some = [_random_figures(chance) for _ in range(5_000)]
    runs = {(pk, game): chance.choices(some, k=days) for pk in circle for game in SOLITAIRES}
    for step, game in product(range(days), SOLITAIRES):
        daily = make_daily(game, first + step * zones.DAY)
        _runs(daily, circle, (runs[pk, game][step] for pk in circle))
    rows = []
    for player in Player.objects.filter(pk__in=circle):
        by_game = {game: runs[player.pk, game] for game in SOLITAIRES}
        for game, own in by_game.items():
            keys = struct.pack(f"<{days}q", *(figures[-3] for figures in own))
            rows.append(_streak(player, game, first, (figures[0] for figures in own), keys))
        dates = zip(*by_game.values(), strict=True)
        rows.append(_streak(player, EITHER, first, (any(f[0] for f in both) for both in dates)))
    streaks.count(rows)
    Streak.objects.bulk_create(rows)


def _streak(
    player: Player, kind: str, first: date, wins: Iterable[bool], keys: bytes = b""
) -> Streak:
    results = "".join(WON if won else LOST for won in wins)
    return Streak(player=player, solitaire=kind, first_day=first, results=results, keys=keys)


def seed(players: int, friends: int, days: int) -> str:
    """Answers the cookie of a player who has the friends, and is near the foot of today's Golf."""
    chance, today = random.Random(1), zones.today(None)
    with _loading():
        me, cookie = signed_in()
        others = range(me.pk + 1, me.pk + players)
        names = ("id", "username", "name_key", "name_shape")
        _insert(Player, names, ((pk, *[f"p{pk}"] * 3) for pk in others))
        circle = chance.sample(others, friends)
        ties = (pair for pk in circle for pair in ((me.pk, pk), (pk, me.pk)))
        _insert(Friendship, ("player_id", "other_id"), ties)
        _history([me.pk, *circle], today - days * zones.DAY, days, chance)
        daily = make_daily("golf", today)
        _runs(daily, others, (_random_figures(chance) for _ in others))
        _runs(daily, [me.pk], [_figures(Outcome(False, 30, 30, 0, 0, 19, 100_000, None))])
        for missing in list(dailies.missing_dailies(dailies.days_to_keep_ready())):
            make_daily(*missing)  # So that the server has nothing to solve meanwhile.
        points = ((pk, chance.randrange(10, 50_000)) for pk in (me.pk, *others))
        _insert(
            Tally,
            ("player_id", "solitaire", "period", "points", "by_points"),
            ((pk, "golf", periods.ALL_TIME, each, -each) for pk, each in points),
        )
        Round.objects.filter(closes_at__lte=timezone.now()).update(settled=True)
    return cookie


def build_index() -> None:
    IndexChange.objects.all().delete()
    RankIndex.objects.all().delete()
    upkeep.keep_up()

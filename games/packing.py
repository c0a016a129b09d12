"""Turning the rows of ended games' logs into one small value each."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games import log, log_format
from games.log_format import Log
from games.models import Command, Game, Hint, PackedLog

# Until then a client may be resending its last commands, which are known best by their ids.
WAIT = timedelta(minutes=10)

# Few, because on SQLite each batch keeps every other writer waiting.
_GAMES_TOGETHER, _STROKES_TOGETHER = 50, 3000


def due(ended_before: datetime | None = None) -> QuerySet[Game]:
    ended = Game.objects.filter(packed=False, ended_at__isnull=False).order_by("ended_at")
    return ended.filter(ended_at__lt=ended_before) if ended_before else ended


def pack_some(ended_before: datetime | None = None) -> int:
    """One short transaction. Answers how many games it took, which is 0 once none is due."""
    batch, room = [], _STROKES_TOGETHER
    for game_id, strokes in due(ended_before).values_list("pk", "strokes")[:_GAMES_TOGETHER]:
        batch.append(game_id)
        if (room := room - strokes) <= 0:
            break
    if batch:
        # An ended game's log never changes, so the slow part needs no lock.
        _store({game_id: _packed(whole) for game_id, whole in log.read_many(batch).items()})
    return len(batch)


def _packed(whole: Log) -> bytes:
    packed = log_format.pack(whole)
    if log_format.unpack(packed) != whole:
        raise ValueError("Packing would change this log, so its rows are kept.")
    return packed


@transaction.atomic
def _store(packed: dict[UUID, bytes]) -> None:
    """A game may have been deleted meanwhile, or packed by another worker."""
    locked = Game.objects.select_for_update(no_key=True).order_by("pk")
    games = list(locked.filter(pk__in=packed, packed=False).values_list("pk", flat=True))
    rows = [PackedLog(game_id=game_id, data=packed[game_id]) for game_id in games]
    PackedLog.objects.bulk_create(rows, ignore_conflicts=True)
    Command.objects.filter(game__in=games).delete()
    Hint.objects.filter(game__in=games).delete()
    Game.objects.filter(pk__in=games).update(packed=True)

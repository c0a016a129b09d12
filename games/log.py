"""A game's log in the database: reading it, packed or not, adding to it, and ending the game."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.core.cache.backends.locmem import LocMemCache
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext

from common.errors import StaleError
from engine import Action, Attempt, Entry, Status
from games import endings, log_format
from games.log_format import GivenHint, Log
from games.models import Command, Game, Hint, PackedLog
from realtime import broadcast

BATCH_SIZE = 500  # Well within the parameters that one statement may have.

# Long games as this process last replayed them. A log only grows, so none goes out of date.
_replayed = LocMemCache("replayed", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})
_WORTH_KEEPING = 200  # Commands.

_MILLISECOND = timedelta(milliseconds=1)
_ACTIONS = {action.value: action for action in Action}
_INSERT = (
    f"INSERT INTO {Command._meta.db_table} (game_id, version, action, ms, move, auto, client_id)"
)
_FROM_JSON = (
    "SELECT (r->>0)::uuid AS column1, (r->>1)::int, r->>2, (r->>3)::bigint, r->>4, (r->>5)::bool, "
    "r->>6 FROM json_array_elements(%s) AS r"
)
# A packed log has no rows left to collide with the move of a tab that missed the ending.
_UNLESS_ENDED = (
    f"WHERE COALESCE((SELECT status = '{Status.PLAYING}' FROM {Game._meta.db_table} "
    "WHERE id = column1), TRUE)"
)


class Record(NamedTuple):
    """A checked command on its way into the log."""

    game_id: UUID
    version: int
    entry: Entry
    client_id: str = ""
    first_move: bool = False
    ends: bool = False
    at: datetime | None = None  # When it ended the game, if its ``ms`` does not tell.


def game_group(game_id: UUID | str) -> str:
    """Sockets in this group get ``game.changed`` events. They hold the owner's view."""
    return f"game.{game_id}"


def ms_since_start(game: Game, moment: datetime) -> int:
    return max(0, (moment - (game.started_at or moment)) // _MILLISECOND)


def clock_ms(game: Game) -> int:
    """The game's clock by what is stored, which leaves out a table's time since it last spoke."""
    return ms_since_start(game, timezone.now()) if game.round_id else game.clock_ms


def latest(game: Game) -> tuple[int, int]:
    """The version and the ms of the game's last command."""
    if last := game.commands.order_by("-version").values_list("version", "ms").first():
        return last
    whole = _unpacked([game.pk]).get(game.pk)
    return (len(whole.entries), whole.entries[-1].ms) if whole and whole.entries else (0, 0)


def read(game: Game, after: int = 0) -> Log:
    """The game's commands after a version, and all its hints, whether it is packed or not."""
    return read_many([game.pk], after)[game.pk]


def read_many(game_ids: Collection[UUID], after: int = 0) -> dict[UUID, Log]:
    """The same for up to some hundreds of games, in three queries at most.

    A game may be packed between any two of them, so their order matters: while its commands are
    still rows its hints were too, and once they are not, the packed log is there.
    """
    logs = {game_id: Log([], []) for game_id in game_ids}
    hints = Hint.objects.filter(game__in=logs).order_by("version", "pk")
    for game_id, version, at in hints.values_list("game", "version", "given_at"):
        logs[game_id].hints.append(GivenHint(version, at))
    rows = Command.objects.filter(game__in=logs, version__gt=after).order_by("game_id", "version")
    for game_id, action, ms, move, auto in rows.values_list("game", "action", "ms", "move", "auto"):
        logs[game_id].entries.append(Entry(_ACTIONS[action], ms, move, auto))
    rowless = [game_id for game_id, found in logs.items() if not found.entries]
    for game_id, whole in _unpacked(rowless).items():
        logs[game_id] = Log(whole.entries[after:], whole.hints)
    return logs


def _unpacked(game_ids: Collection[UUID]) -> dict[UUID, Log]:
    rows = PackedLog.objects.filter(game__in=game_ids).values_list("game", "data")
    return {game_id: log_format.unpack(bytes(data)) for game_id, data in rows}


def entries(game: Game) -> list[Entry]:
    return read(game).entries


def replay(game: Game, upto: int | None = None) -> Attempt:
    """The game as it stands, or as it stood at a version."""
    attempt: Attempt | None = _replayed.get(game.pk.hex)
    if attempt is None or (upto is not None and upto < attempt.version):
        attempt = Attempt(game.deal.rules, game.deal.deck)
    rest, hints = read(game, attempt.version)
    if upto is not None:
        rest = rest[: upto - attempt.version]
        hints = [hint for hint in hints if hint.version <= upto]
    for entry in rest:
        attempt.apply(entry)
    if len(rest) >= _WORTH_KEEPING and not connection.in_atomic_block:  # It may yet roll back.
        _replayed.set(game.pk.hex, attempt)
    attempt.run.hints = len(hints)
    return attempt


def hinted_positions(game: Game) -> set[str]:
    """The key of each position that was given a hint."""
    commands, hints = read(game)
    attempt, keys = Attempt(game.deal.rules, game.deal.deck), set()
    for hint in hints:
        for entry in commands[attempt.version : hint.version]:
            attempt.apply(entry)
        keys.add(attempt.run.position.key)
    return keys


def was_stored(game: Game, version: int, client_id: str, sent: Entry | None = None) -> bool:
    """Whether a client's command is the one that led to this version.

    A packed log keeps no ids, so there the command that was ``sent`` is known by what it says.
    """
    ids = game.commands.filter(version=version).values_list("client_id", flat=True)
    if (stored_id := ids.first()) is not None or sent is None:
        return stored_id == client_id
    return any(entry._replace(ms=sent.ms) == sent for entry in read(game, version - 1).entries[:1])


def append(records: Sequence[Record]) -> list[bool]:
    """Store the commands of any number of games. False marks one that came too late."""
    if not connection.in_atomic_block and not any(r.first_move or r.ends for r in records):
        # Nearly every batch is one statement, which costs a third of a transaction.
        with suppress(IntegrityError), connection.cursor() as cursor:
            cursor.execute(*_insertion(records))
            if cursor.rowcount == len(records):
                return [True] * len(records)
            games = Game.objects.filter(pk__in=[record.game_id for record in records])
            playing = set(games.filter(status=Status.PLAYING).values_list("pk", flat=True))
            return [record.game_id in playing for record in records]
    return _append_in_a_transaction(records)


@transaction.atomic
def _append_in_a_transaction(records: Sequence[Record]) -> list[bool]:
    firsts = {(record.game_id, record.version): record for record in reversed(records)}
    statement, values = _insertion(firsts.values())
    with connection.cursor() as cursor:
        cursor.execute(f"{statement} ON CONFLICT DO NOTHING RETURNING game_id, version", values)
        inserted = [firsts[UUID(str(game_id)), version] for game_id, version in cursor.fetchall()]
    if begun := [record.game_id for record in inserted if record.first_move]:
        Game.objects.filter(pk__in=begun).update(played=True)
    for record in inserted:
        if record.ends:
            _end(record)
    stored = set(map(id, inserted))
    return [id(record) in stored for record in records]


def _insertion(records: Iterable[Record]) -> tuple[str, list[Any]]:
    """By hand, as bulk_create() is slow and cannot tell which rows it skipped."""
    # In key order, so that two processes' batches cannot deadlock.
    rows = sorted(
        (game_id.hex, version, action.value, ms, move, auto, client_id)
        for game_id, version, (action, ms, move, auto), client_id, *_ in records
    )
    values: list[Any]
    if connection.vendor == "postgresql":  # psycopg would spend longer on quoting than the server.
        source, values = _FROM_JSON, [msgspec.json.encode(rows).decode()]
    else:
        source = "VALUES " + ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(rows))
        values = list(chain.from_iterable(rows))
    return f"{_INSERT} SELECT * FROM ({source}) AS sent {_UNLESS_ENDED}", values


def lock(game_id: UUID) -> Game:
    """Hold the game's row, so that no hint is stored while its outcome is being worked out."""
    games = Game.objects.select_for_update(of=["self"], no_key=True)
    return games.select_related("deal", "round", "player").get(pk=game_id)


def _end(last: Record) -> None:
    game = lock(last.game_id)
    attempt = replay(game)
    figures = attempt.outcome()._asdict()
    del figures["won"]
    figures["status"] = attempt.status.value
    by_its_clock = (game.started_at or game.created_at) + last.entry.ms * _MILLISECOND
    figures["ended_at"] = last.at or (by_its_clock if game.round_id else timezone.now())
    for name, value in figures.items():
        setattr(game, name, value)
    game.save(update_fields=list(figures))
    endings.follow(game)


def resign(game: Game, closed_at: datetime | None = None) -> None:
    """End the game for the player, unless it has ended. Its open sockets are told.

    A run that was left open until its round closed has the time of its last command.
    """
    while True:
        last, ms = latest(game)
        entry = Entry(Action.RESIGN, ms if closed_at else max(ms, clock_ms(game)))
        # Read second: an ending is stored with its command, so it cannot slip in between.
        game.refresh_from_db(fields=["status"])
        if game.ended:
            return
        if append([Record(game.pk, last + 1, entry, ends=True, at=closed_at)])[0]:
            broadcast.publish(game_group(game.pk), {"type": "game.changed", "game": str(game.pk)})


@transaction.atomic
def note_solution_shown(game: Game, version: int) -> None:
    """Called before the solution of this version is sent."""
    stored = lock(game.pk)
    if latest(game)[0] != version:
        raise StaleError(gettext("The game moved on before the solution was ready."))
    stored.forfeited |= stored.played and not stored.practice
    stored.practice = stored.solution_shown = game.solution_shown = True
    stored.save(update_fields=["forfeited", "practice", "solution_shown"])


def extend(game: Game, new_entries: Iterable[Entry]) -> Attempt:
    """Check and store commands that come from no socket, such as a practice game's opening."""
    attempt = replay(game)
    records = []
    for entry in new_entries:
        ends, first_move = attempt.would_end(entry), is_first_move(attempt, entry)
        attempt.apply(entry)
        records.append(Record(game.pk, attempt.version, entry, "", first_move, ends))
    with transaction.atomic():
        for start in range(0, len(records), BATCH_SIZE):
            if not all(append(records[start : start + BATCH_SIZE])):
                raise StaleError(gettext("The game has moved on meanwhile."))
    game.refresh_from_db()
    return attempt


def is_first_move(attempt: Attempt, entry: Entry) -> bool:
    return entry.action is Action.MOVE and attempt.run.strokes == 0

"""Boards: ranked rows of results, points or streaks, for everyone or for a few."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import F, Model, QuerySet

from accounts import directory
from accounts.friends import friend_ids
from accounts.models import Player
from accounts.prepared import prepared
from engine import ranking
from engine.ranking import Order
from games.models import Round
from leaderboards.index import members, reading
from leaderboards.ladders import END_KEY, Ladder, ListLadder, Rung, SqlLadder, pairs
from leaderboards.models import Result, Streak, Tally

PAGE_SIZE = 25

Entry = TypeVar("Entry", Result, Tally, Streak)
Among = Collection[int] | None  # Players' ids. None is everyone.


@dataclass(frozen=True)
class Row(Generic[Entry]):
    rank: int
    entry: Entry


_friend_ids = prepared(friend_ids)


@prepared
def _entries(model: type[Model], **where: Any) -> QuerySet[Any]:
    return model._default_manager.filter(**where)


@prepared
def _named_entries(model: type[Model], **where: Any) -> QuerySet[Any]:
    fields = (field.name for field in model._meta.fields)
    named = model._default_manager.select_related("player").only(*fields, "player__username")
    return named.filter(**where)


@prepared
def _values(model: type[Model], fields: tuple[str, ...], **where: Any) -> QuerySet[Any, Any]:
    entries = model._default_manager.filter(**where)
    return entries.values("player_id", *fields, name=F("player__username"))


class Board(Generic[Entry]):
    """Each method makes a fixed number of queries. Make a new board to see later changes."""

    def __init__(self, model: type[Entry], key: str, among: Among, **where: Any) -> None:
        self._model: type[Entry] = model
        self._key, self._where = key, where
        self._among = None if among is None else set(among)
        self.ladder: Ladder
        if among is None:
            self.ladder = SqlLadder(model, key, where)
        else:
            # With no mention of the key, the database looks the few up instead of scanning all.
            self.ladder = ListLadder(pairs(model, key, player__in=list(among), **where))

    @cached_property
    def size(self) -> int:
        return self.ladder.below([END_KEY])[0]

    def rows(self, offset: int = 0, count: int = PAGE_SIZE) -> list[Row[Entry]]:
        """Of each player, only the name is loaded."""
        ranks = self._ranks(offset, count)
        found = _named_entries(self._model, player__in=list(ranks), **self._where) if ranks else []
        entries = {each.player_id: each for each in self._ranked(found)}
        # An entry may have gone since the order was read.
        return [Row(rank, entries[pk]) for pk, rank in ranks.items() if pk in entries]

    def values(self, fields: tuple[str, ...], offset: int, count: int) -> list[dict[str, Any]]:
        """As `rows`, without the cost of models: each row's `rank`, its `name` and these fields."""
        ranks = self._ranks(offset, count)
        found = _values(self._model, (self._key, *fields), player__in=list(ranks), **self._where)
        entries = {each["player_id"]: each for each in found if each[self._key] is not None}
        return [entries[pk] | {"rank": rank} for pk, rank in ranks.items() if pk in entries]

    def rows_of(self, players: Iterable[Player]) -> list[Row[Entry]]:
        by_id = {p.pk: p for p in players if self._among is None or p.pk in self._among}
        if not by_id:
            return []
        found = _entries(self._model, player__in=list(by_id), **self._where)
        entries = sorted(self._ranked(found), key=self._rung)
        for entry in entries:
            entry.player = by_id[entry.player_id]
        ahead = self.ladder.below([self._rung(entry).key for entry in entries])
        return [Row(count + 1, entry) for count, entry in zip(ahead, entries, strict=True)]

    def row_of(self, player: Player | None) -> Row[Entry] | None:
        return next(iter(self.rows_of([player] if player else [])), None)

    def entry_of(self, player: Player) -> Entry | None:
        """Ranked or not."""
        return _entries.first(self._model, player=player.pk, **self._where)

    def offset_of(self, row: Row[Entry]) -> int:
        return row.rank - 1 + self.ladder.tied_before(self._rung(row.entry))

    def search(self, text: str) -> "Matches[Entry]":
        """The rows whose players' names begin with the text."""
        # As a sum, the key has no index: the database looks the names up instead of scanning all.
        entries = self._model.objects.filter(**self._where).alias(key=F(self._key) + 0)
        named = entries.filter(key__isnull=False, player__in=directory.names_beginning(text))
        if self._among is not None:
            named = named.filter(player__in=self._among)
        return Matches(self, named.order_by("key", "player_id"))

    def _ranks(self, offset: int, count: int) -> dict[int, int]:
        """By player, in the board's order."""
        rungs = self.ladder.rungs(offset, count)
        first_rank = offset + 1 - (self.ladder.tied_before(rungs[0]) if offset and rungs else 0)
        ranks = ranking.ranks((rung.key for rung in rungs), offset=offset, first_rank=first_rank)
        return {rung.player_id: rank for rung, rank in zip(rungs, ranks, strict=True)}

    def _ranked(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if getattr(entry, self._key) is not None]

    def _rung(self, entry: Entry) -> Rung:
        return Rung(getattr(entry, self._key), entry.player_id)


@dataclass(frozen=True)
class Matches(Generic[Entry]):
    """Some of a board's rows, in its order and with their ranks on the whole of it."""

    board: Board[Entry]
    entries: QuerySet[Entry]

    @cached_property
    def size(self) -> int:
        return self.entries.count()

    def rows(self, offset: int, count: int) -> list[Row[Entry]]:
        ids = list(self.entries.values_list("player_id", flat=True)[offset : offset + count])
        return self.board.rows_of(Player.objects.filter(pk__in=ids).only("username"))


def with_friends(player: Player) -> list[int]:
    return [player.pk, *_friend_ids(player=player)]


def round_board(
    round: Round | None, order: Order = Order.TOTAL, *, unaided: bool = False, among: Among = None
) -> Board[Result]:
    """The board of a daily or a contest. A day that had no daily has an empty one."""
    filters = {"unaided": True} if unaided else {}
    board = Board(Result, f"by_{order}", among, round=round.pk if round else 0, **filters)
    if round and round.day and among is None:
        within = members.daily_board(order, unaided)
        board.ladder = reading.indexed(round.solitaire, round.day, within, fallback=board.ladder)
    return board


def points_board(solitaire: str, period: str, among: Among = None) -> Board[Tally]:
    board = Board(Tally, "by_points", among, solitaire=solitaire, period=period)
    if among is None:
        board.ladder = reading.indexed(solitaire, period, members.POINTS, fallback=board.ladder)
    return board


def streak_board(kind: str, *, longest: bool = False, among: Among = None) -> Board[Streak]:
    return Board(Streak, "by_best" if longest else "by_current", among, solitaire=kind)

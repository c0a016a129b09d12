"""Boards: ranked rows of results, points or streaks, for everyone or for a few."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from django.db.models import BigIntegerField, ExpressionWrapper, F, Q, QuerySet

from accounts import directory
from accounts.friends import friend_ids
from accounts.models import Player
from engine import ranking
from engine.ranking import Order
from games.models import Round
from leaderboards import board_cache
from leaderboards.index import members, reading
from leaderboards.ladders import END_KEY, Ladder, ListLadder, Rung, SqlLadder
from leaderboards.models import Result, Streak, Tally

PAGE_SIZE = 25

Entry = TypeVar("Entry", Result, Tally, Streak)
Among = Iterable[int] | None  # Players' ids. None is everyone.


@dataclass(frozen=True)
class Row(Generic[Entry]):
    rank: int
    name: str
    entry: Entry


class Board(Generic[Entry]):
    """Each method makes a fixed number of queries. Make a new board to see later changes."""

    def __init__(self, model: type[Entry], key: str, among: Among, **where: Any) -> None:
        self._entries: QuerySet[Entry] = model.objects.filter(**where)
        self._key = key
        self._among: set[int] | None = None
        name = None if model is Streak else f"{key}:{urlencode(where)}"  # Time alone moves streaks.
        self._cached = board_cache.of(name, among)
        self.ladder: Ladder
        if among is None:
            self.ladder = SqlLadder(self._entries, key, self._cached)
        else:
            pairs = self._cached.get_or_set("pairs", lambda: self._pairs(among)) or []
            self._among = {player_id for _, player_id in pairs}
            self.ladder = ListLadder(pairs)

    @cached_property
    def size(self) -> int:
        return self.ladder.below([END_KEY])[0]

    def rows(self, offset: int = 0, count: int = PAGE_SIZE) -> list[Row[Entry]]:
        """For speed, each entry is a named tuple of its model's columns."""
        return self._cached.get_or_set(f"{offset}+{count}", lambda: self._rows(offset, count)) or []

    def rows_of(self, players: Iterable[Player]) -> list[Row[Entry]]:
        by_id = {p.pk: p for p in players if self._among is None or p.pk in self._among}
        if not by_id:
            return []
        found = self._entries.filter(player__in=by_id)
        entries = sorted(self._ranked(found), key=self._rung)
        ahead = self.ladder.below([self._rung(entry).key for entry in entries])
        for entry in entries:
            entry.player = by_id[entry.player_id]
        return [Row(n + 1, one.player.username, one) for n, one in zip(ahead, entries, strict=True)]

    def row_of(self, player: Player | None) -> Row[Entry] | None:
        return next(iter(self.rows_of([player] if player else [])), None)

    def entry_of(self, player: Player) -> Entry | None:
        """Ranked or not."""
        return self._entries.filter(player=player).first()

    def offset_of(self, row: Row[Entry]) -> int:
        return row.rank - 1 + self.ladder.tied_before(self._rung(row.entry))

    def offset_after(self, rung: Rung) -> int:
        """Where the rows begin that follow it, whether or not it is still on the board."""
        ties = self.ladder.tied_before(Rung(rung.key, rung.player_id + 1))
        return self.ladder.below([rung.key])[0] + ties

    def rung_of(self, row: Row[Entry]) -> Rung:
        return self._rung(row.entry)

    def search(self, text: str) -> "Matches[Entry]":
        """The rows whose players' names begin with the text."""
        # As a sum, the key has no index: the database looks the names up instead of scanning all.
        # Its type is named, as Django would take the sum for 32 bits and skip larger comparisons.
        entries = self._entries.alias(key=ExpressionWrapper(F(self._key) + 0, BigIntegerField()))
        named = entries.filter(key__isnull=False, player__in=directory.names_beginning(text))
        if self._among is not None:
            named = named.filter(player__in=self._among)
        return Matches(self, named.order_by("key", "player_id"))

    def _pairs(self, among: Iterable[int]) -> list[tuple[int, int]]:
        # With no mention of the key, the database looks the few up instead of scanning all.
        few = self._entries.filter(player__in=among).values_list(self._key, "player_id")
        return sorted(pair for pair in few if pair[0] is not None)

    def _rows(self, offset: int, count: int) -> list[Row[Entry]]:
        above = min(offset, 1)  # The rung above the page shows whether there are ties to count.
        rungs = self.ladder.rungs(offset - above, count + above)
        before, rungs = rungs[:above], rungs[above:]
        tied = before and rungs and before[0].key == rungs[0].key
        first_rank = offset + 1 - (self.ladder.tied_before(rungs[0]) if tied else 0)
        ranks = ranking.ranks((rung.key for rung in rungs), offset=offset, first_rank=first_rank)
        columns = (field.attname for field in self._entries.model._meta.fields)
        shown = self._entries.filter(player__pk__in=[rung.player_id for rung in rungs])
        found = self._ranked(shown.values_list(*columns, "player__username", named=True))
        entries = {entry.player_id: entry for entry in found}
        return [
            Row(rank, entry.player__username, entry)
            for rung, rank in zip(rungs, ranks, strict=True)
            if (entry := entries.get(rung.player_id))  # It may have gone since the order was read.
        ]

    def _ranked(self, entries: Iterable[Any]) -> list[Any]:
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

    def offset_after(self, rung: Rung) -> int:
        up_to = Q(key__lt=rung.key) | Q(key=rung.key, player__lte=rung.player_id)
        return self.entries.filter(up_to).count()

    def rung_of(self, row: Row[Entry]) -> Rung:
        return self.board.rung_of(row)

    def rows(self, offset: int, count: int) -> list[Row[Entry]]:
        ids = self.entries.values("player_id")[offset : offset + count]
        return self.board.rows_of(Player.objects.filter(pk__in=ids).only("username"))


def with_friends(player: Player) -> Iterable[int]:
    """Lazy, so that hundreds of ids need not leave the database."""
    return friend_ids(player).union(Player.objects.filter(pk=player.pk).values_list("pk"))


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

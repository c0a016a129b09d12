"""Boards: ranked rows of results, points or streaks, for everyone or for a few."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import Exists, OuterRef, QuerySet

from accounts import directory
from accounts.friends import friend_ids
from accounts.models import Player
from engine import ranking
from engine.ranking import Order
from games.models import Round
from leaderboards.index import reading
from leaderboards.ladders import END_KEY, Ladder, ListLadder, Rung, SqlLadder
from leaderboards.models import Result, Streak, Tally

PAGE_SIZE = 25

Entry = TypeVar("Entry", Result, Tally, Streak)
Among = QuerySet[Player] | None  # None is everyone.


@dataclass(frozen=True)
class Row(Generic[Entry]):
    rank: int
    entry: Entry


class Board(Generic[Entry]):
    """Each method makes a fixed number of queries. Make a new board to see later changes."""

    def __init__(self, entries: QuerySet[Entry], key: str, among: Among = None) -> None:
        self._entries: QuerySet[Entry] = entries
        self._key, self._among = key, among
        self.ladder: Ladder
        if among is None:
            self.ladder = SqlLadder(entries, key)
        else:
            # With no mention of the key, the database looks the few up instead of scanning all.
            self.ladder = ListLadder(entries.filter(player__in=among).values_list(key, "player_id"))

    @cached_property
    def size(self) -> int:
        return self.ladder.below([END_KEY])[0]

    def rows(self, offset: int = 0, count: int = PAGE_SIZE) -> list[Row[Entry]]:
        """Of each player, only the name is loaded."""
        rungs = self.ladder.rungs(offset, count)
        if not rungs:
            return []
        first_rank = offset + 1 - (self.ladder.tied_before(rungs[0]) if offset else 0)
        ranks = ranking.ranks((rung.key for rung in rungs), offset=offset, first_rank=first_rank)
        fields = (field.name for field in self._entries.model._meta.fields)
        named = self._entries.select_related("player").only(*fields, "player__username")
        entries = {each.player_id: each for each in self._of(named, [pk for _, pk in rungs])}
        return [
            Row(rank, entries[rung.player_id])
            for rank, rung in zip(ranks, rungs, strict=True)
            if rung.player_id in entries  # It may have gone since the order was read.
        ]

    def rows_of(self, players: Iterable[Player]) -> list[Row[Entry]]:
        by_id = {player.pk: player for player in players}
        entries = sorted(self._of(self._on_board(), list(by_id)), key=self._rung)
        for entry in entries:
            entry.player = by_id[entry.player_id]
        ahead = self.ladder.below([self._rung(entry).key for entry in entries])
        return [Row(count + 1, entry) for count, entry in zip(ahead, entries, strict=True)]

    def row_of(self, player: Player | None) -> Row[Entry] | None:
        return next(iter(self.rows_of([player] if player else [])), None)

    def offset_of(self, row: Row[Entry]) -> int:
        return row.rank - 1 + self.ladder.tied_before(self._rung(row.entry))

    def search(self, text: str) -> list[Row[Entry]]:
        """Rows whose players' names begin with the text."""
        on_board = self._on_board().filter(player=OuterRef("pk"), **{f"{self._key}__isnull": False})
        return self.rows_of(directory.names_beginning(text).filter(Exists(on_board))[:PAGE_SIZE])

    def _on_board(self) -> QuerySet[Entry]:
        return (
            self._entries if self._among is None else self._entries.filter(player__in=self._among)
        )

    def _of(self, entries: QuerySet[Entry], player_ids: list[int]) -> list[Entry]:
        found = entries.filter(player__in=player_ids)
        return [entry for entry in found if getattr(entry, self._key) is not None]

    def _rung(self, entry: Entry) -> Rung:
        return Rung(getattr(entry, self._key), entry.player_id)


def with_friends(player: Player) -> QuerySet[Player]:
    # Listed, as PostgreSQL answers "this one, or in that subquery" by reading every player.
    return Player.objects.filter(pk__in=[player.pk, *friend_ids(player)])


def round_board(
    round: Round | None, order: Order = Order.TOTAL, *, unaided: bool = False, among: Among = None
) -> Board[Result]:
    """The board of a daily or a contest. A day that had no daily has an empty one."""
    results = Result.objects.filter(round=round.pk if round else 0)
    board = Board(results.filter(unaided=True) if unaided else results, f"by_{order}", among)
    if round and among is None:
        board.ladder = reading.indexed(round, order, unaided, fallback=board.ladder)
    return board


def points_board(solitaire: str, period: str, among: Among = None) -> Board[Tally]:
    return Board(Tally.objects.filter(solitaire=solitaire, period=period), "by_points", among)


def streak_board(kind: str, *, longest: bool = False, among: Among = None) -> Board[Streak]:
    streaks = Streak.objects.filter(solitaire=kind)
    return Board(streaks, "by_best" if longest else "by_current", among)

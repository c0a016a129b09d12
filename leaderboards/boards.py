"""Boards: ranked rows of results, points or streaks, for everyone or for a few."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet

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
        self._key = key
        self.ladder: Ladder
        if among is None:
            self.ladder = SqlLadder(entries.filter(**{f"{key}__isnull": False}), key)
        else:
            # With no mention of the key, the database looks the few up instead of scanning all.
            self._entries = entries.filter(player__in=among)
            self.ladder = ListLadder(self._entries.values_list(key, "player_id"))

    @cached_property
    def size(self) -> int:
        return self.ladder.below([END_KEY])[0]

    def below(self, keys: Sequence[int]) -> list[int]:
        """How many rows have a lower key than each of these. The size is learnt on the way."""
        *counts, self.size = self.ladder.below([*keys, END_KEY])
        return counts

    def rows(self, offset: int = 0, count: int = PAGE_SIZE) -> list[Row[Entry]]:
        rungs = self.ladder.rungs(offset, count)
        if not rungs:
            return []
        first_rank = offset + 1 - (self.ladder.tied_before(rungs[0]) if offset else 0)
        ranks = ranking.ranks((rung.key for rung in rungs), offset=offset, first_rank=first_rank)
        entries = {each.player_id: each for each in self._of(rung.player_id for rung in rungs)}
        return [
            Row(rank, entries[rung.player_id])
            for rank, rung in zip(ranks, rungs, strict=True)
            if rung.player_id in entries  # It may have gone since the order was read.
        ]

    def rows_of(self, players: Iterable[Player]) -> list[Row[Entry]]:
        entries = sorted(self._of(player.pk for player in players), key=self._rung)
        ahead = self.ladder.below([self._rung(entry).key for entry in entries])
        return [Row(count + 1, entry) for count, entry in zip(ahead, entries, strict=True)]

    def row_of(self, player: Player | None) -> Row[Entry] | None:
        return next(iter(self.rows_of([player] if player else [])), None)

    def offset_of(self, row: Row[Entry]) -> int:
        return row.rank - 1 + self.ladder.tied_before(self._rung(row.entry))

    def search(self, text: str) -> list[Row[Entry]]:
        """Rows whose players' names begin with the text."""
        on_board = self._entries.filter(player=OuterRef("pk"), **{f"{self._key}__isnull": False})
        return self.rows_of(directory.names_beginning(text).filter(Exists(on_board))[:PAGE_SIZE])

    def _of(self, player_ids: Iterable[int]) -> list[Entry]:
        entries = self._entries.filter(player__in=list(player_ids)).select_related("player")
        return [entry for entry in entries if getattr(entry, self._key) is not None]

    def _rung(self, entry: Entry) -> Rung:
        return Rung(getattr(entry, self._key), entry.player_id)


def with_friends(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk=player.pk) | Q(pk__in=friend_ids(player)))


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
    streaks = Streak.objects.filter(solitaire=kind).defer("results", "marks")
    return Board(streaks, "by_best" if longest else "by_current", among)

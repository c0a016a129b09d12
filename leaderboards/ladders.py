"""A board's order, apart from its rows: pairs of key and player, lowest first."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Protocol

from django.db import connection
from django.db.models import F, QuerySet

FIRST_KEY, END_KEY = -(2**63), 2**63 - 1  # Every key is at least the one and below the other.


class Rung(NamedTuple):
    key: int
    player_id: int


class Ladder(Protocol):
    def below(self, keys: Sequence[int]) -> list[int]:
        """How many rungs have a lower key than each of these, which are in rising order."""

    def tied_before(self, rung: Rung) -> int:
        """How many rungs with the same key come before this one."""

    def rungs(self, offset: int, count: int) -> list[Rung]: ...


class SqlLadder:
    def __init__(self, entries: QuerySet[Any], key: str) -> None:
        self._entries = entries.annotate(sort_key=F(key))

    def below(self, keys: Sequence[int]) -> list[int]:
        """Counts the gaps between the keys, so any number of them cost one pass over the index."""
        if not keys:
            return []
        board, params = self._entries.values("sort_key").query.sql_with_params()
        gap = f"(SELECT COUNT(*) FROM ({board}) board WHERE sort_key >= %s AND sort_key < %s)"
        arguments = [each for ends in pairwise([FIRST_KEY, *keys]) for each in (*params, *ends)]
        with connection.cursor() as cursor:
            cursor.execute("SELECT " + ", ".join([gap] * len(keys)), arguments)
            return list(accumulate(cursor.fetchone()))

    def tied_before(self, rung: Rung) -> int:
        return self._entries.filter(sort_key=rung.key, player__lt=rung.player_id).count()

    def rungs(self, offset: int, count: int) -> list[Rung]:
        pairs = self._entries.order_by("sort_key", "player_id").values_list("sort_key", "player_id")
        return [Rung(*pair) for pair in pairs[offset : offset + count]]


class ListLadder:
    """For a few players out of many, such as friends."""

    def __init__(self, pairs: Iterable[tuple[int | None, int]]) -> None:
        self._rungs = sorted(Rung(key, player_id) for key, player_id in pairs if key is not None)

    def below(self, keys: Sequence[int]) -> list[int]:
        return [bisect_left(self._rungs, Rung(key, 0)) for key in keys]

    def tied_before(self, rung: Rung) -> int:
        return bisect_left(self._rungs, rung) - self.below([rung.key])[0]

    def rungs(self, offset: int, count: int) -> list[Rung]:
        return self._rungs[offset : offset + count]

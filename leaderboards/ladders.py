"""A board's order, apart from its rows: pairs of key and player, lowest first."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from django.db import connection
from django.db.models import F, QuerySet

FIRST_KEY, END_KEY = -(2**63), 2**63 - 1  # Every key is at least the one and below the other.


class Rung(NamedTuple):
    key: int
    player_id: int


class Ladder(Protocol):
    def below(self, keys: Sequence[int]) -> list[int]:
        """How many rungs have a lower key than each of these."""

    def tied_before(self, rung: Rung) -> int:
        """How many rungs with the same key come before this one."""

    def rungs(self, offset: int, count: int) -> list[Rung]: ...


class SqlLadder:
    """Remembers what it has counted, so all that a page asks costs about one pass of the index."""

    def __init__(self, entries: QuerySet[Any], key: str) -> None:
        self._entries, self._key = entries, key
        self._below = {FIRST_KEY: 0}

    def below(self, keys: Sequence[int]) -> list[int]:
        in_order = sorted({*self._below, *keys})
        if gaps := [gap for gap in pairwise(in_order) if gap[1] not in self._below]:
            for (low, high), count in zip(gaps, self._count_each(gaps), strict=True):
                self._below[high] = self._below[low] + count
        return [self._below[key] for key in keys]

    def tied_before(self, rung: Rung) -> int:
        return self._entries.filter(**{self._key: rung.key}, player__lt=rung.player_id).count()

    def rungs(self, offset: int, count: int) -> list[Rung]:
        start = max(key for key, below in self._below.items() if below <= offset)
        offset -= self._below[start]
        rest = self._entries.filter(**{f"{self._key}__gte": start, f"{self._key}__isnull": False})
        pairs = rest.order_by(self._key, "player_id").values_list(self._key, "player_id")
        return [Rung(*pair) for pair in pairs[offset : offset + count]]

    def _count_each(self, gaps: Sequence[tuple[int, int]]) -> Sequence[int]:
        board, params = self._entries.values(sort_key=F(self._key)).query.sql_with_params()
        count = f"(SELECT COUNT(*) FROM ({board}) board WHERE sort_key >= %s AND sort_key < %s)"
        with connection.cursor() as cursor:
            arguments = [each for gap in gaps for each in (*params, *gap)]
            cursor.execute("SELECT " + ", ".join([count] * len(gaps)), arguments)
            return list(cursor.fetchone())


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

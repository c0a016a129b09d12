"""A board's order, apart from its rows: pairs of key and player, lowest first."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from django.db import connection
from django.db.models import Model, QuerySet

from accounts.prepared import prepared

FIRST_KEY, END_KEY = -(2**63), 2**63 - 1  # Every key is at least the one and below the other.

_Sql = tuple[str, list[Any]]


class Rung(NamedTuple):
    key: int
    player_id: int


class Ladder(Protocol):
    def below(self, keys: Sequence[int]) -> list[int]:
        """How many rungs have a lower key than each of these."""

    def tied_before(self, rung: Rung) -> int:
        """How many rungs with the same key come before this one."""

    def rungs(self, offset: int, count: int) -> list[Rung]: ...


@prepared
def pairs(model: type[Model], key: str, **where: Any) -> QuerySet[Any, tuple[int | None, int]]:
    return model._default_manager.filter(**where).values_list(key, "player_id")


class SqlLadder:
    """Remembers what it has counted, so all that a page asks costs about one pass of the index."""

    def __init__(self, model: type[Model], key: str, where: dict[str, Any]) -> None:
        self._model, self._key, self._where = model, key, where
        self._below = {FIRST_KEY: 0}

    def below(self, keys: Sequence[int]) -> list[int]:
        in_order = sorted({*self._below, *keys})
        if gaps := [gap for gap in pairwise(in_order) if gap[1] not in self._below]:
            for (low, high), count in zip(gaps, self._count_each(gaps), strict=True):
                self._below[high] = self._below[low] + count
        return [self._below[key] for key in keys]

    def tied_before(self, rung: Rung) -> int:
        earlier = self._sql(**{self._key: rung.key}, player__lt=rung.player_id)
        return int(_fetch("SELECT COUNT(*) FROM {}", earlier)[0][0])

    def rungs(self, offset: int, count: int) -> list[Rung]:
        """Skips rows from whichever counted key is nearest, forwards or backwards."""
        counted = self._below.items()
        low = max(key for key, below in counted if below <= offset)
        high = min((key for key, below in counted if below >= offset + count), default=END_KEY)
        ahead, stop = offset - self._below[low], offset + count
        behind = self._below[high] - stop if high in self._below else ahead
        if behind < ahead:
            skipped, count = max(0, behind), max(0, count + min(0, behind))
            return self._slice("DESC", self._between(FIRST_KEY, high), skipped, count)[::-1]
        return self._slice("ASC", self._between(low, END_KEY), ahead, count)

    def _slice(self, way: str, rows: _Sql, offset: int, count: int) -> list[Rung]:
        query = f"SELECT * FROM {{}} ORDER BY 1 {way}, 2 {way} LIMIT {count:d} OFFSET {offset:d}"
        return [Rung(*pair) for pair in _fetch(query, rows)]

    def _count_each(self, gaps: Sequence[tuple[int, int]]) -> Sequence[int]:
        query = "SELECT " + ", ".join(["(SELECT COUNT(*) FROM {})"] * len(gaps))
        return list(_fetch(query, *(self._between(*gap) for gap in gaps))[0])

    def _between(self, low: int, high: int) -> _Sql:
        return self._sql(**{f"{self._key}__gte": low, f"{self._key}__lt": high})

    def _sql(self, **more: int) -> _Sql:
        return pairs.sql(self._model, self._key, **self._where, **more)


def _fetch(query: str, *tables: _Sql) -> list[Any]:
    """Each `{}` in the query stands for one of the tables."""
    with connection.cursor() as cursor:
        sql = query.format(*(f"({table}) board" for table, _ in tables))
        cursor.execute(sql, [each for _, parameters in tables for each in parameters])
        return list(cursor.fetchall())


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

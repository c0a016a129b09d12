"""A board's order, apart from its rows: pairs of key and player, lowest first."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from django.core.cache import BaseCache
from django.db.models import QuerySet

_MOST_COUNTS_SHARED = 500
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

    def __init__(self, entries: QuerySet[Any], key: str, cached: BaseCache) -> None:
        self._entries, self._key, self._cached = entries, key, cached
        self._below = cached.get("counts") or {FIRST_KEY: 0}

    def below(self, keys: Sequence[int]) -> list[int]:
        if new := {*keys} - self._below.keys():
            for low, high in pairwise(sorted({*self._below, *keys})):
                if high in new:
                    self._below[high] = self._below[low] + self._between(low, high).count()
            if len(self._below) <= _MOST_COUNTS_SHARED:
                self._cached.set("counts", self._below)
        return [self._below[key] for key in keys]

    def tied_before(self, rung: Rung) -> int:
        return self._entries.filter(player__lt=rung.player_id, **{self._key: rung.key}).count()

    def rungs(self, offset: int, count: int) -> list[Rung]:
        """Skips rows from whichever counted key is nearest, forwards or backwards."""
        counted = self._below.items()
        low = max(key for key, below in counted if below <= offset)
        high = min((key for key, below in counted if below >= offset + count), default=END_KEY)
        ahead, stop = offset - self._below[low], offset + count
        behind = self._below[high] - stop if high in self._below else ahead
        if behind < ahead:
            skipped, count = max(0, behind), max(0, count + min(0, behind))
            backwards = self._between(FIRST_KEY, high).reverse()[skipped : skipped + count]
            return [Rung(*pair) for pair in backwards][::-1]
        return [Rung(*pair) for pair in self._between(low, END_KEY)[ahead : ahead + count]]

    def _between(self, low: int, high: int) -> QuerySet[Any, tuple[int, int]]:
        # Django would drop a `gte` or `lt` that is beyond a 32-bit column, and let its nulls in.
        within = self._entries.filter(**{f"{self._key}__range": (low, high - 1)})
        return within.order_by(self._key, "player_id").values_list(self._key, "player_id")


class ListLadder:
    """For a few players out of many, such as friends."""

    def __init__(self, in_order: list[tuple[int, int]]) -> None:
        self._rungs = in_order

    def below(self, keys: Sequence[int]) -> list[int]:
        return [bisect_left(self._rungs, Rung(key, 0)) for key in keys]

    def tied_before(self, rung: Rung) -> int:
        return bisect_left(self._rungs, rung) - self.below([rung.key])[0]

    def rungs(self, offset: int, count: int) -> list[Rung]:
        return [Rung(*pair) for pair in self._rungs[offset : offset + count]]

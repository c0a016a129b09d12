"""Reading a board's order from Redis, and from SQL the moment that Redis is in doubt."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Exists

from leaderboards.index import sets, store, upkeep
from leaderboards.index.members import member, rung_of
from leaderboards.ladders import END_KEY, FIRST_KEY, Ladder, Rung
from leaderboards.models import IndexChange, RankIndex


class RedisLadder:
    def __init__(self, index: RankIndex, board: int, fallback: Ladder) -> None:
        self._index, self._board, self._fallback = index, board, fallback
        self._below: dict[int, int] = {}

    def below(self, keys: Sequence[int]) -> list[int]:
        with suppress(store.UnusableError):
            if new := {*keys, END_KEY} - self._below.keys():  # Nearly every reader wants the size.
                counts = store.count(self._index, self._at(FIRST_KEY), map(self._at, new))
                self._below.update(zip(new, counts, strict=True))
            return [self._below[key] for key in keys]
        return self._fallback.below(keys)

    def tied_before(self, rung: Rung) -> int:
        with suppress(store.UnusableError):
            return store.count(self._index, self._at(rung.key), [self._at(*rung)])[0]
        return self._fallback.tied_before(rung)

    def rungs(self, offset: int, count: int) -> list[Rung]:
        with suppress(store.UnusableError):
            found = store.members(
                self._index, self._at(FIRST_KEY), self._at(END_KEY), offset, count
            )
            return [rung_of(each) for each in found]
        return self._fallback.rungs(offset, count)

    def _at(self, key: int, player_id: int = 0) -> bytes:
        return member(self._board, key, player_id)


def indexed(solitaire: str, when: date | str, board: int, fallback: Ladder) -> Ladder:
    """A ladder that holds at least every change committed before this call."""
    if settings.REDIS_URL and sets.is_kept(name := sets.name_of(solitaire, when)):
        # Catching up writes, and a database that takes no writes can still show its boards.
        with suppress(store.UnusableError, DatabaseError):
            return RedisLadder(_level_index(name), board, fallback)
    return fallback


def _level_index(name: str) -> RankIndex:
    behind = Exists(IndexChange.objects.filter(name=name))
    found = RankIndex.objects.filter(name=name, version__gt=0).annotate(behind=behind).first()
    if found is None:
        raise store.UnusableError
    if not found.behind:
        return found
    index, level = upkeep.catch_up(name)
    if not level:
        raise store.UnusableError
    return index

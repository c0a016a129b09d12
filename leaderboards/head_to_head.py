"""A player's sort key for each date, packed, so that years of head-to-head are one comparison."""

import operator
from datetime import date
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_KEY = np.dtype("<i8")
_ABSENT = b"\xff" * _KEY.itemsize  # -1, which is no run's key.


class Placings(NamedTuple):
    first_day: date
    packed: bytes = b""

    def with_key(self, day: date, key: int | None) -> Self:
        first = min(day, self.first_day)
        packed, at = _ABSENT * (self.first_day - first).days + self.packed, _offset(first, day)
        new = _ABSENT if key is None else np.array(key, _KEY).tobytes()
        return type(self)(first, packed[:at].ljust(at, b"\xff") + new + packed[at + len(new) :])

    def since(self, day: date) -> NDArray[np.int64]:
        return np.frombuffer(self.packed[_offset(self.first_day, day) :], _KEY)


class HeadToHead(NamedTuple):
    """Of the dailies that both played for rank, how many the player placed better in."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    def counting(self, own: Placings, theirs: Placings) -> Self:
        """This record, with one more game's dailies added."""
        since = max(own.first_day, theirs.first_day)
        mine, yours = own.since(since), theirs.since(since)
        mine, yours = mine[: len(yours)], yours[: len(mine)]
        lead = (yours - mine)[(mine >= 0) & (yours >= 0)]
        more = (int(np.count_nonzero(each)) for each in (lead > 0, lead == 0, lead < 0))
        return type(self)(*map(operator.add, self, more))


def _offset(first_day: date, day: date) -> int:
    return (day - first_day).days * _KEY.itemsize

"""The rules of streaks, as pure functions of a player's dates."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

WINS_PER_FREEZE = 7
MOST_FREEZES = 2

# What a date's letter says. The first three are facts; counting a streak draws in the rest.
WON, LOST, BLANK = "W", "L", "."
EARNED = "E"  # Won, and earned a freeze.
FROZEN = "F"
SKIPPED = "-"  # By a change of time zone.
OPEN = "?"  # Past, but its run can still be won.

_WINS_AS_BITS = str.maketrans({WON: "1", LOST: "0", BLANK: "0"})


@dataclass(frozen=True, slots=True)
class History:
    """One letter a date. A thousand days fit one small row, and two players compare at a stroke."""

    first_day: date
    letters: str = ""

    def on(self, day: date) -> str:
        return self.span(day, 1)

    def span(self, first: date, days: int) -> str:
        start = (first - self.first_day).days
        known = self.letters[max(0, start) : max(0, start + days)]
        return (BLANK * min(days, -start) + known).ljust(days, BLANK)

    def with_result(self, day: date, won: bool) -> Self:
        """Results may come in any order, and a date that is won stays won."""
        first = min(day, self.first_day)
        at = (day - first).days
        letters = (BLANK * (self.first_day - first).days + self.letters).ljust(at + 1, BLANK)
        letter = WON if won or letters[at] == WON else LOST
        return type(self)(first, letters[:at] + letter + letters[at + 1 :])

    def wins_since(self, day: date) -> int:
        """A bit for each date won, the lowest for `day`, which is no earlier than the first."""
        letters = self.letters[(day - self.first_day).days :]
        return int("0" + letters[::-1].translate(_WINS_AS_BITS), 2)


class Count(NamedTuple):
    current: int
    best: int
    freezes: int
    unbroken_since: date | None
    marks: str


def count_streak(
    history: History, today: date, skipped: Collection[date], still_open: Collection[date]
) -> Count:
    """The streak on the player's `today`. A date whose run is still open is not missed yet."""
    first = history.first_day
    bridges = {(day - first).days: OPEN for day in still_open}
    bridges |= {(day - first).days: SKIPPED for day in skipped}
    past = (today - first).days
    marks = list(history.letters.ljust(past, BLANK))
    current = best = freezes = unbroken = 0
    for at, letter in enumerate(marks):
        if letter == WON:
            current += 1
            best = max(best, current)
            if current % WINS_PER_FREEZE == 0 and freezes < MOST_FREEZES:
                freezes, marks[at] = freezes + 1, EARNED
        elif at >= past:
            continue
        elif current and at in bridges:
            marks[at] = bridges[at]
        elif freezes:
            freezes, marks[at], unbroken = freezes - 1, FROZEN, at + 1
        else:
            current, unbroken = 0, at + 1
    since = first + timedelta(days=unbroken) if current else None
    return Count(current, best, freezes, since, "".join(marks).rstrip(BLANK))


def wins_to_next_freeze(current: int, freezes: int) -> int | None:
    """None when no more can be held."""
    return WINS_PER_FREEZE - current % WINS_PER_FREEZE if freezes < MOST_FREEZES else None

"""The rules of trophies, as pure functions of a player's dates."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from leaderboards.periods import Period, month_of, neighbours
from leaderboards.streak_rules import BLANK, EARNED, LOST, WON, History

MILESTONES = (7, 30, 100, 365)
LEAST_PLAYERS = 5  # For a first place to be kept.
BRONZE, SILVER, GOLD, PERFECT = "bronze", "silver", "gold", "perfect"


class MonthWon(NamedTuple):
    """The dates of a month on which a player won either daily, and every daily."""

    month: Period
    either: int
    both: int

    @property
    def targets(self) -> dict[str, int]:
        return {BRONZE: 10, SILVER: 20, GOLD: self.month.last.day}

    @property
    def medal(self) -> str | None:
        if self.both == self.month.last.day:
            return PERFECT
        reached = [medal for medal, dates in self.targets.items() if self.either >= dates]
        return reached[-1] if reached else None

    def next_medal(self, dates_left: int) -> tuple[str, int] | None:
        """And the wins that it needs, if there are dates enough."""
        needs = ((medal, dates - self.either) for medal, dates in self.targets.items())
        return next(((medal, more) for medal, more in needs if 0 < more <= dates_left), None)


def month_won(month: Period, games: Collection[History]) -> MonthWon:
    """From one history for each solitaire."""
    spans = (game.span(month.first, month.last.day) for game in games)
    wins = [letters.count(WON) for letters in zip(*spans, strict=True)]
    return MonthWon(month, len(wins) - wins.count(0), wins.count(len(games)))


def months_won(games: Collection[History], today: date) -> Iterator[MonthWon]:
    """Every month since the first daily, the latest first."""
    month, first = month_of(today), min(game.first_day for game in games)
    while month.last >= first:
        yield month_won(month, games)
        month = neighbours(month)[0]


def milestones(best_streak: int) -> Sequence[int]:
    return [days for days in MILESTONES if days <= best_streak]


def milestone_on(day: date, calendar: History) -> int | None:
    """The milestone that this date's win reached for the first time, by a streak's marks."""
    marks = calendar.span(calendar.first_day, (day - calendar.first_day).days + 1)
    marks = marks.replace(EARNED, WON)
    *earlier, days = (run.count(WON) for run in re.split(f"[{LOST}{BLANK}]", marks))
    is_new = marks.endswith(WON) and days in MILESTONES and days > max(earlier, default=0)
    return days if is_new else None

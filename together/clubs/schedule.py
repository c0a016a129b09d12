"""Which rules and which dates each of a club's seasons has."""

import sys
from datetime import date, timedelta
from typing import NamedTuple

from together.models import Club, SeasonRules

EVERY_DAY = (0, 1, 2, 3, 4, 5, 6)
USUAL_LENGTH = 9


class Rules(NamedTuple):
    games: tuple[str, ...]
    weekdays: tuple[int, ...] = EVERY_DAY  # In order, and Monday is 0.
    length: int = USUAL_LENGTH  # In playing days, each with a hole for each game.
    dropped: int = 0
    net: bool = False

    @property
    def holes(self) -> int:
        return self.length * len(self.games)


class Era(NamedTuple):
    """Seasons that follow one another under the same rules."""

    season: int
    first_day: date
    rules: Rules

    @classmethod
    def stored(cls, row: SeasonRules) -> "Era":
        rules = Rules(tuple(row.games), tuple(row.weekdays), row.length, row.dropped, row.net)
        return cls(row.season, row.first_day, rules)

    def playing_day(self, index: int) -> date:
        weeks, within = divmod(index, len(self.rules.weekdays))
        return self.first_day + timedelta(weeks=weeks, days=self._offsets()[within])

    def playing_days_up_to(self, day: date) -> int:
        weeks, within = divmod((day - self.first_day).days, 7)
        return weeks * len(self.rules.weekdays) + sum(each <= within for each in self._offsets())

    def _offsets(self) -> list[int]:
        return sorted((each - self.first_day.weekday()) % 7 for each in self.rules.weekdays)


class Schedule:
    """Read once. Make a new one to see a later change of rules."""

    def __init__(self, club: Club) -> None:
        founding = Era(1, club.first_day, Rules((club.solitaire,)))
        chosen = sorted(map(Era.stored, club.season_rules.all()))
        self._eras = chosen if chosen and chosen[0].season == 1 else [founding, *chosen]

    def rules_of(self, season: int) -> Rules:
        return self._era_of(season).rules

    def days_of(self, season: int) -> list[date]:
        era = self._era_of(season)
        before = (season - era.season) * era.rules.length
        return [era.playing_day(before + at) for at in range(era.rules.length)]

    def seasons_begun_by(self, day: date) -> int:
        most = sys.maxsize
        for era in reversed(self._eras):
            if era.playing_day(0) <= day:
                return min(most, era.season + (era.playing_days_up_to(day) - 1) // era.rules.length)
            most = era.season - 1
        return 0

    def season_on(self, day: date) -> int:
        """Between two seasons it is the earlier."""
        return max(1, self.seasons_begun_by(day))

    def games_on(self, day: date) -> tuple[str, ...]:
        """Empty on a day that the club does not play."""
        season = self.season_on(day)
        return self.rules_of(season).games if day in self.days_of(season) else ()

    def _era_of(self, season: int) -> Era:
        return next(era for era in reversed(self._eras) if era.season <= max(1, season))

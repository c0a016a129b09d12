"""A month of days, for ``{% month_calendar %}``."""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from django.utils.translation import gettext

from common.errors import InvalidError

_ICONS = {"won": "check", "played": "close", "playing": "play", "frozen": "freeze"}


class Day(NamedTuple):
    state: Literal["", "won", "played", "playing", "frozen"] = ""
    note: str = ""  # Spoken, and shown on hover.
    url: str = ""  # Makes the day a link.
    submits: str = ""  # Or a button, which sends its date to the enclosing form under this name.

    @property
    def icon(self) -> str:
        return _ICONS.get(self.state, "")

    @property
    def element(self) -> str:
        return "a" if self.url else "button" if self.submits else "span"


@dataclass(frozen=True)
class Month:
    first: date
    days: Mapping[date, Day]  # Those left out are plain.
    current: date | None = None  # Ringed: today, or the day on show.
    previous_url: str = ""
    next_url: str = ""

    weekdays = tuple(calendar.day_name)

    @property
    def weeks(self) -> list[list[tuple[date | None, Day]]]:
        numbers = calendar.Calendar().monthdayscalendar(self.first.year, self.first.month)
        return [[self._cell(number) for number in week] for week in numbers]

    @property
    def key(self) -> list[Day]:
        """What each mark in this month means."""
        shown = {day.state for day in self.days.values()}
        marks = (
            Day("won", gettext("Won")),
            Day("played", gettext("Not won")),
            Day("playing", gettext("In progress")),
            Day("frozen", gettext("Freeze used")),
        )
        return [mark for mark in marks if mark.state in shown]

    def _cell(self, number: int) -> tuple[date | None, Day]:
        if not number:
            return None, Day()
        day = self.first.replace(day=number)
        return day, self.days.get(day, Day())


def date_of(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InvalidError("That is not a date in the calendar.") from None


def month_before(day: date) -> date:
    """The first of the previous month."""
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)


def month_after(day: date) -> date:
    """The first of the next month."""
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)

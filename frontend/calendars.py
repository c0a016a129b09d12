"""A month of days, for ``{% month_calendar %}``."""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from django.utils.translation import gettext

from common.errors import InvalidError

_ICONS = {"won": "check", "played": "close", "playing": "play", "frozen": "freeze"}


State = Literal["", "won", "played", "playing", "frozen"]


def _meanings() -> dict[State, str]:
    return {
        "won": gettext("Won"),
        "played": gettext("Not won"),
        "playing": gettext("In progress"),
        "frozen": gettext("Freeze used"),
    }


class Day(NamedTuple):
    state: State = ""
    note: str = ""  # Spoken, and shown on hover.
    url: str = ""  # Makes the day a link.
    submits: str = ""  # Or a button, which sends its date to the enclosing form under this name.

    @property
    def icon(self) -> str:
        return _ICONS.get(self.state, "")

    @property
    def spoken(self) -> str:
        return self.note or _meanings().get(self.state, "")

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

    @property
    def weekdays(self) -> list[date]:
        """Any week's, from Monday, for their names."""
        return list(calendar.Calendar().monthdatescalendar(2001, 1)[0])

    @property
    def weeks(self) -> list[list[tuple[date | None, Day]]]:
        numbers = calendar.Calendar().monthdayscalendar(self.first.year, self.first.month)
        return [[self._cell(number) for number in week] for week in numbers]

    @property
    def key(self) -> list[Day]:
        """What each mark in this month means."""
        shown = {day.state for day in self.days.values()}
        return [Day(state, meaning) for state, meaning in _meanings().items() if state in shown]

    def _cell(self, number: int) -> tuple[date | None, Day]:
        if not number:
            return None, Day()
        day = self.first.replace(day=number)
        return day, self.days.get(day, Day())


def date_of(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InvalidError(gettext("That is not a date in the calendar.")) from None


def month_before(day: date) -> date:
    """The first of the previous month."""
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)


def month_after(day: date) -> date:
    """The first of the next month."""
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)

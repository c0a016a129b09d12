"""The spans over which points add up. Each has a name, such as 2026-W52, 2026-12 or all-time."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext, pgettext

from common import formats
from common.errors import NotFoundError

ALL_TIME = "all-time"
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    kind: str
    name: str
    first: date
    last: date

    @property
    def title(self) -> str:
        if self.kind == "week":
            ends = {
                "first": formats.day(self.first, "short"),
                "last": formats.day(self.last, "short_year"),
            }
            return pgettext("a week's dates", "%(first)s to %(last)s") % ends
        return formats.day(self.first, "month") if self.kind == "month" else gettext("All time")


def week_of(day: date) -> Period:
    year, week, weekday = day.isocalendar()
    first = day - (weekday - 1) * _DAY
    last = first + 6 * _DAY
    return Period("week", f"{year}-W{week:02}", first, last)


def month_of(day: date) -> Period:
    first = day.replace(day=1)
    last = (first + 31 * _DAY).replace(day=1) - _DAY
    return Period("month", f"{day:%Y-%m}", first, last)


def names_for(day: date) -> tuple[str, ...]:
    """The periods that a day's points go to."""
    return f"{day:%G-W%V}", f"{day:%Y-%m}", ALL_TIME


def named(name: str, today: date) -> Period | None:
    """By its own name, or as plain "week" or "month" for the present one."""
    try:
        if name == "week" or re.fullmatch(r"2\d{3}-W\d\d", name, re.ASCII):
            return week_of(today if name == "week" else date.fromisoformat(f"{name}-1"))
        if name == "month" or re.fullmatch(r"2\d{3}-\d\d", name, re.ASCII):
            return month_of(today if name == "month" else date.fromisoformat(f"{name}-01"))
    except ValueError:
        return None
    return Period(name, name, date.min, date.max) if name == ALL_TIME else None


def find(name: str, today: date) -> Period:
    if period := named(name, today):
        return period
    raise NotFoundError(gettext("Name a week as in 2026-W52, a month as in 2026-12, or all-time."))


def neighbours(period: Period) -> tuple[Period, Period]:
    """The weeks or months on either side."""
    containing = week_of if period.kind == "week" else month_of
    return containing(period.first - _DAY), containing(period.last + _DAY)

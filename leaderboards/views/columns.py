"""The columns of each board. Cells are made here, as a template takes ten times as long."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from engine.ranking import Order
from frontend.templatetags.ui import against_par, avatar, duration, icon
from leaderboards.models import Result
from leaderboards.sharing import aid


class Column(NamedTuple):
    title: str
    cell: Callable[[Any], str]  # From the row's entry. It is escaped, unless it is marked safe.
    classes: str = ""


def cells(columns: Sequence[Column], entry: object) -> SafeString:
    made = ((column.classes, column.cell(entry)) for column in columns)
    return SafeString(
        "".join(
            f'<td class="num {classes}">{cell if type(cell) is SafeString else escape(cell)}</td>'
            for classes, cell in made
        )
    )


def place(rank: int) -> SafeString:
    return SafeString(f'<span class="place place-{rank:d}">{rank:,}</span>')


@lru_cache(maxsize=4096)
def person(name: str, size: str = "") -> SafeString:
    path = escape(reverse("leaderboards:profile", args=[name]))
    return SafeString(
        f'<a class="person" href="{path}">{avatar(name, size)}<bdi>{escape(name)}</bdi></a>'
    )


def total(result: Result, par: int | None) -> SafeString:
    if not result.won:
        return SafeString(f'<span class="muted">{result.cards_left:d} left</span>')
    classes = "to-par at-par" if par and result.total <= par else "to-par"
    to_par = against_par(result.total, par)
    return SafeString(f'<b>{result.total:d}</b><span class="{classes}">{to_par}</span>')


def _count(title: str, field: str, classes: str = "") -> Column:
    return Column(title, lambda entry: f"{getattr(entry, field) or 0:,}", classes)


def of_day(par: int | None, order: Order, keeps_score: bool) -> list[Column]:
    """A phone has room for the total and one more."""
    by_score = order is Order.SCORE
    return [
        Column("Total", lambda result: total(result, par)),
        Column("Time", lambda result: duration(result.ms), "wide-only" if by_score else ""),
        *([_count("Score", "score", "" if by_score else "wide-only")] if keeps_score else []),
        Column("Aid", aid, "aid wide-only small muted"),
        _count("Points", "points", "wide-only"),
    ]


def of_points() -> list[Column]:
    return [_count("Wins", "wins"), _count("Points", "points", "chief")]


def of_streaks(longest: bool) -> list[Column]:
    both = [_count("Longest", "best", "muted"), _count("Current", "current", "muted")]
    other, chief = reversed(both) if longest else both
    flame = icon("flame")
    return [
        other,
        Column(chief.title, lambda streak: SafeString(flame + chief.cell(streak)), "chief flame"),
    ]

"""The columns of each board. Cells are made here, as a template takes ten times as long."""

from collections.abc import Callable, Container, Sequence
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote
from uuid import UUID

from django.utils.safestring import SafeString

from engine.ranking import Order
from frontend.routes import path_to
from frontend.templatetags.ui import against_par, avatar, icon, time_taken
from leaderboards.boards import Row
from leaderboards.models import Result
from leaderboards.sharing import aid

_STAND_IN = str(UUID(int=0))  # It passes for a name, and for the id of a game.


class Column(NamedTuple):
    title: str
    cell: Callable[[Any], str]  # From the row's entry. It is escaped, unless it is marked safe.
    classes: str = "num"


def table_row(columns: Sequence[Column], row: Row[Any], note: str = "") -> str:
    """What is inside one `<tr>`."""
    rank, entry = row.rank, row.entry
    made = ((column.classes, column.cell(entry)) for column in columns)
    cells = "".join(
        f'<td class="{classes}">{cell if type(cell) is SafeString else escape(cell)}</td>'
        for classes, cell in made
    )
    return (
        f'<td class="rank"><span class="place place-{rank:d}">{rank:,}</span></td>'
        f'<th scope="row">{person(entry.player.username, "small")}{note}</th>{cells}'
    )


def person(name: str, size: str = "") -> SafeString:
    path = _href("leaderboards:profile", name)
    return SafeString(
        f'<a class="person" href="{path}">{avatar(name, size)}<bdi>{escape(name)}</bdi></a>'
    )


def _href(route: str, argument: object) -> str:
    """Reversing the route for each row would take longer than all its cells."""
    return path_to(route, _STAND_IN).replace(_STAND_IN, quote(str(argument)))


def _links(result: Result, has_ghost: bool) -> SafeString:
    """A phone has room for one, and the replay's page offers the ghost too."""
    name, look = escape(result.player.username), "button quiet square small"
    replay = (
        f'<a class="{look}" href="{_href("coach:replay", result.game_id)}" '
        f'aria-label="Replay of {name}’s run">{icon("play")}</a>'
    )
    ghost = (
        f'<a class="{look} wide-only" href="{_href("together:ghost", result.game_id)}" '
        f'aria-label="Race the ghost of {name}" title="Race this run’s ghost">{icon("ghost")}</a> '
    )
    return SafeString(ghost + replay if has_ghost else replay)


def total(result: Result, par: int | None) -> SafeString:
    if result.struck:
        return SafeString('<span class="muted">Struck</span>')
    if not result.won:
        return SafeString(f'<span class="muted">{result.cards_left:d} left</span>')
    classes = "to-par at-par" if par and result.total <= par else "to-par"
    to_par = against_par(result.total, par)
    return SafeString(f'<b>{result.total:d}</b><span class="{classes}">{to_par}</span>')


def _count(title: str, field: str, classes: str = "") -> Column:
    return Column(title, lambda entry: f"{getattr(entry, field) or 0:,}", f"num {classes}")


def of_day(par: int | None, order: Order, keeps_score: bool) -> list[Column]:
    """A phone has room for the total and one more."""
    by_score = order is Order.SCORE
    return [
        Column("Total", lambda result: total(result, par)),
        Column("Time", time_taken, "num wide-only" if by_score else "num"),
        *([_count("Score", "score", "" if by_score else "wide-only")] if keeps_score else []),
        Column("Aid", aid, "num aid wide-only small muted"),
        _count("Points", "points", "wide-only"),
    ]


def of_links(ghosts: Container[UUID]) -> Column:
    return Column("", lambda result: _links(result, result.game_id in ghosts), "row-links")


def of_points() -> list[Column]:
    return [_count("Wins", "wins"), _count("Points", "points", "chief")]


def of_streaks(longest: bool) -> list[Column]:
    both = [_count("Longest", "best", "muted"), _count("Current", "current", "muted")]
    other, chief = reversed(both) if longest else both
    flame = icon("flame")
    return [
        other,
        Column(
            chief.title, lambda streak: SafeString(flame + chief.cell(streak)), "num chief flame"
        ),
    ]

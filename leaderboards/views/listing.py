"""What the pages of all three kinds of board have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.sessions import account_of
from common.errors import SignInRequiredError
from common.links import path_to
from engine import SOLITAIRES, ranking
from leaderboards import boards, circles, days, periods
from leaderboards.boards import PAGE_SIZE, Board, Row
from leaderboards.models import EITHER
from leaderboards.views.queries import page_number

_TABS = {
    "day": pgettext_lazy("a board", "Day"),
    "week": pgettext_lazy("a board", "Week"),
    "month": pgettext_lazy("a board", "Month"),
    periods.ALL_TIME: gettext_lazy("All time"),
    "streaks": gettext_lazy("Streaks"),
}


class Link(NamedTuple):
    label: str
    url: str
    current: bool


class Pager(NamedTuple):
    number: int
    pages: int

    @classmethod
    def nearest(cls, number: int, items: int, size: int) -> "Pager":
        """A link to a page past the end shows the last, as a board can shrink."""
        pages = max(1, -(-items // size))
        return cls(min(number, pages), pages)


@dataclass(frozen=True)
class Listing:
    rows: list[Row[Any]]
    own: Row[Any] | None
    size: int
    pager: Pager
    search: str
    matches: int  # Of the search, on all its pages.

    @cached_property
    def elsewhere(self) -> list[Row[Any]]:
        """The player's own row, if it is on another page."""
        shown = {row.entry.player_id for row in self.rows}
        return [self.own] if self.own and self.own.entry.player_id not in shown else []

    @property
    def top_percent(self) -> int | None:
        return ranking.top_percent(self.own.rank, self.size) if self.own else None

    @property
    def runs(self) -> list[object]:
        """All that tells one page of results from another, as a run's figures never change."""
        runs = [(row.rank, row.entry.game_id, row.name) for row in self.rows]
        own = self.own and not self.elsewhere and (self.own.entry.player_id, self.size)
        return [*runs, own or None]


def among(request: HttpRequest) -> boards.Among:
    who = request.GET.get("who", "")
    if who.startswith(circles.CLUB_PREFIX):
        return circles.find(account_of(request), who).players
    if who != "friends":
        return None
    if player := account_of(request):
        return boards.with_friends(player)
    raise SignInRequiredError(gettext("Sign in to see your friends’ board."))


def listing(request: HttpRequest, board: Board[Any]) -> Listing:
    own = board.row_of(account_of(request))
    search = request.GET.get("q", "").strip()
    listed = board.search(search) if search else board
    if request.GET.get("page") == "me":
        number = board.offset_of(own) // PAGE_SIZE + 1 if own and not search else 1
    else:
        number = page_number(request)
    pager = Pager.nearest(number, listed.size, PAGE_SIZE)
    rows = listed.rows((pager.number - 1) * PAGE_SIZE, PAGE_SIZE)
    return Listing(rows, own, board.size, pager, search, listed.size)


def _title(kind: str) -> str:
    return gettext("Either game") if kind == EITHER else gettext(SOLITAIRES[kind].title)


def navigation(request: HttpRequest, kind: str, tab: str, games: dict[str, str]) -> dict[str, Any]:
    """Links to the other boards. `games` has this same board's path for each game."""
    solitaire = kind if kind in SOLITAIRES else next(iter(SOLITAIRES))
    tabs = {
        "day": path_to("leaderboards:day", solitaire, days.TODAY),
        "week": path_to("leaderboards:points", solitaire, "week"),
        "month": path_to("leaderboards:points", solitaire, "month"),
        periods.ALL_TIME: path_to("leaderboards:points", solitaire, periods.ALL_TIME),
        "streaks": path_to("leaderboards:streaks", kind if tab == "streaks" else EITHER),
    }
    friends_only = request.GET.get("who") == "friends"
    own = circles.circles_of(account_of(request))
    circle = next((each for each in own if each.key == request.GET.get("who")), None)
    query = f"?who={request.GET['who']}" if friends_only or circle else ""
    return {
        "kind": kind,
        "title": _title(kind),
        "friends_only": friends_only,
        "circles": own,
        "circle": circle,
        "tabs": [Link(str(_TABS[name]), path + query, name == tab) for name, path in tabs.items()],
        "games": [Link(_title(name), path + query, name == kind) for name, path in games.items()],
    }

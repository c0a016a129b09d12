"""What the pages of all three kinds of board have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from accounts.sessions import account_of
from common.errors import SignInRequiredError
from engine import SOLITAIRES, ranking
from leaderboards import boards, days, periods
from leaderboards.boards import PAGE_SIZE, Board, Row
from leaderboards.models import EITHER
from leaderboards.views.queries import page_number

TITLES = {EITHER: "Either game"} | {name: rules.title for name, rules in SOLITAIRES.items()}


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
    def own_is_elsewhere(self) -> bool:
        return self.own is not None and not any(map(self._is_own, self.rows))

    @property
    def top_percent(self) -> int | None:
        return ranking.top_percent(self.own.rank, self.size) if self.own else None

    @property
    def runs(self) -> list[object]:
        """All that tells one page of results from another, as a run's figures never change."""
        runs = [(row.rank, row.entry.game_id, row.entry.player.username) for row in self.rows]
        own = self.own and not self.own_is_elsewhere and (self.own.entry.player_id, self.size)
        return [*runs, own or None]

    def _is_own(self, row: Row[Any]) -> bool:
        return self.own is not None and row.entry.player_id == self.own.entry.player_id


def among(request: HttpRequest) -> boards.Among:
    if request.GET.get("who") != "friends":
        return None
    if player := account_of(request):
        return boards.with_friends(player)
    raise SignInRequiredError("Sign in to see your friends’ board.")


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


def navigation(request: HttpRequest, kind: str, tab: str, games: dict[str, str]) -> dict[str, Any]:
    """Links to the other boards. `games` has this same board's path for each game."""
    solitaire = kind if kind in SOLITAIRES else next(iter(SOLITAIRES))
    tabs = {
        "Day": reverse("leaderboards:day", args=[solitaire, days.TODAY]),
        "Week": reverse("leaderboards:points", args=[solitaire, "week"]),
        "Month": reverse("leaderboards:points", args=[solitaire, "month"]),
        "All time": reverse("leaderboards:points", args=[solitaire, periods.ALL_TIME]),
        "Streaks": reverse("leaderboards:streaks", args=[kind if tab == "Streaks" else EITHER]),
    }
    friends_only = request.GET.get("who") == "friends"
    query = "?who=friends" if friends_only else ""
    return {
        "kind": kind,
        "title": TITLES[kind],
        "friends_only": friends_only,
        "tabs": [Link(label, path + query, label == tab) for label, path in tabs.items()],
        "games": [Link(TITLES[name], path + query, name == kind) for name, path in games.items()],
    }

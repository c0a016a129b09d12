from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Path, Query, Router, Schema
from pydantic import BaseModel, Field

from accounts import directory, friends
from accounts.api_access import READ
from accounts.sessions import current_player, signed_in_player
from engine.ranking import Order
from leaderboards import boards, comparing, days, streaks
from leaderboards.models import EITHER, Result
from leaderboards.paging import BoardPaging, page_of

router = Router(tags=["leaderboards"])


class RunFigures(BaseModel):
    won: bool
    total: int
    strokes: int
    hints: int
    undos: int
    cards_left: int
    ms: int
    score: int | None
    points: int


_FIGURES = tuple(RunFigures.model_fields)


class BoardRow(RunFigures):
    rank: int
    player: str


class DayBoard(BaseModel):
    day: date
    par: int | None
    pro: int | None = Field(description="The pro's total, or null for a day that has none.")
    players: int
    rows: list[BoardRow]
    me: BoardRow | None
    next: str | None
    matches: int | None = Field(None, description="With `q`: how many rows fit it, in all.")


class BoardChoice(BoardPaging):
    friends: bool = Field(False, description="Only the caller and their friends.")

    def among(self, request: HttpRequest) -> boards.Among:
        return boards.with_friends(signed_in_player(request)) if self.friends else None


class BoardView(BoardChoice):
    order: Order = Field(Order.TOTAL, description="Time and score rank only runs with no hints.")
    unaided: bool = Field(False, description="Only runs with no hints and no undos.")
    q: str = Field("", description="Only players whose names begin with this.")


class FriendRow(BaseModel):
    player: str
    streak: int
    best_streak: int
    shared_streak: int
    freezes: int


class Friends(BaseModel):
    rows: list[FriendRow]


class Asking(Schema):
    player: str


class Asked(Schema):
    player: str
    relation: friends.Relation


def figures_of(result: Result) -> dict[str, Any]:
    return {name: getattr(result, name) for name in _FIGURES}


def board_rows(rows: Iterable[boards.Row[Result]]) -> list[BoardRow]:
    return [BoardRow(rank=row.rank, player=row.name, **figures_of(row.entry)) for row in rows]


def _as_json(answer: BaseModel) -> HttpResponse:
    """Ninja would check every field again in Python, which takes longer than all the queries."""
    return HttpResponse(answer.model_dump_json(), "application/json")


@router.get("/leaderboards/{game}/{day}", response=DayBoard, auth=READ)
def get_day_board(
    request: HttpRequest,
    game: Annotated[str, Path(examples=["golf"])],
    day: Annotated[str, Path(examples=["today"])],
    view: Annotated[BoardView, Query(...)],
) -> HttpResponse:
    """A daily's board. The day is a date such as 2026-12-25, or `today` for the caller's own."""
    viewer = current_player(request)
    found_day, daily = days.find(game, day, viewer)
    board = boards.round_board(daily, view.order, unaided=view.unaided, among=view.among(request))
    found = board.search(view.q) if view.q.strip() else None
    rows, following = page_of(
        request, found or board, view, f"/api/leaderboards/{game}/{found_day}"
    )
    answer = DayBoard(
        day=found_day,
        par=daily.deal.par if daily else None,
        pro=daily.deal.pro_total if daily else None,
        me=next(iter(board_rows(board.rows_of([viewer] if viewer else []))), None),
        players=board.size,
        rows=board_rows(rows),
        next=following,
        matches=found.size if found else None,
    )
    return _as_json(answer)


@router.get("/friends", response=Friends, auth=READ)
def list_friends(request: HttpRequest) -> HttpResponse:
    """The caller, and then each friend, with their streaks at either game."""
    player = signed_in_player(request)
    everyone = [player, *comparing.friends_by_streak(player)]
    found = streaks.streaks_of(everyone, [EITHER])
    own = found[player.pk][EITHER]
    rows = [
        FriendRow(
            player=each.username,
            streak=streak.current,
            best_streak=streak.best,
            shared_streak=0 if each is player else streaks.shared_streak(own, streak),
            freezes=streak.freezes,
        )
        for each in everyone
        for streak in found[each.pk].values()
    ]
    return _as_json(Friends(rows=rows))


@router.post("/friends", response=Asked)
def ask_friend(request: HttpRequest, body: Asking) -> Asked:
    """Ask a player to be a friend, or accept if they have asked."""
    player, other = signed_in_player(request), directory.find_player(body.player)
    return Asked(player=other.username, relation=friends.ask(player, other))

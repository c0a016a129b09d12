from collections.abc import Iterable
from datetime import date
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from accounts import directory, friends
from accounts.api_access import READ
from accounts.sessions import current_player, signed_in_player
from engine import Outcome
from engine.ranking import Order
from leaderboards import boards, comparing, days, streaks
from leaderboards.models import EITHER, Result

router = Router(tags=["leaderboards"])

PAGE_SIZE = 50
_FIGURES = (*Outcome._fields, "points")


class BoardRow(BaseModel):
    rank: int
    player: str
    won: bool
    total: int
    strokes: int
    hints: int
    undos: int
    cards_left: int
    ms: int
    score: int | None
    points: int


class DayBoard(BaseModel):
    day: date
    par: int | None
    pro: int | None = Field(description="The pro's total, or null for a day that has none.")
    players: int
    rows: list[BoardRow]
    me: BoardRow | None
    next: str | None
    matches: int | None = Field(None, description="With `q`: how many rows fit it, in all.")


class BoardView(Schema):
    page: int = Field(1, ge=1, le=10**9)
    order: Order = Field(Order.TOTAL, description="Time and score rank only runs with no hints.")
    unaided: bool = Field(False, description="Only runs with no hints and no undos.")
    friends: bool = Field(False, description="Only the caller and their friends.")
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


def board_rows(rows: Iterable[boards.Row[Result]]) -> list[BoardRow]:
    return [
        BoardRow(rank=row.rank, player=row.name, **{f: getattr(row.entry, f) for f in _FIGURES})
        for row in rows
    ]


def _as_json(answer: BaseModel) -> HttpResponse:
    """Ninja would check every field again in Python, which takes longer than all the queries."""
    return HttpResponse(answer.model_dump_json(), "application/json")


@router.get("/leaderboards/{game}/{day}", response=DayBoard, auth=READ)
def get_day_board(
    request: HttpRequest, game: str, day: str, view: Annotated[BoardView, Query(...)]
) -> HttpResponse:
    """A daily's board. The day is a date such as 2026-12-25, or `today` for the caller's own."""
    viewer = current_player(request)
    found_day, daily = days.find(game, day, viewer)
    among = boards.with_friends(signed_in_player(request)) if view.friends else None
    board = boards.round_board(daily, view.order, unaided=view.unaided, among=among)
    following = request.GET.copy()
    following["page"] = str(view.page + 1)
    next_url = f"/api/leaderboards/{game}/{found_day}?{following.urlencode()}"
    found = board.search(view.q) if view.q.strip() else None
    rows = board_rows((found or board).rows((view.page - 1) * PAGE_SIZE, PAGE_SIZE))
    answer = DayBoard(
        day=found_day,
        par=daily.deal.par if daily else None,
        pro=daily.deal.pro_total if daily else None,
        me=next(iter(board_rows(board.rows_of([viewer] if viewer else []))), None),
        players=board.size,
        rows=rows,
        next=next_url if view.page * PAGE_SIZE < (found or board).size else None,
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

"""The API's routes for what adds up over the days: points, streaks and profiles."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from ninja import Path, Query, Router
from pydantic import BaseModel, Field

from accounts import directory, zones
from accounts.api_access import READ
from accounts.sessions import account_of
from common.errors import ForbiddenError
from leaderboards import boards, days, periods, profiles, streaks, trophies
from leaderboards.api import BoardChoice, RunFigures, figures_of
from leaderboards.models import EITHER, Result, Streak, Tally
from leaderboards.paging import page_of

router = Router(tags=["leaderboards"])

RECENT_RESULTS = 30


class PointsRow(BaseModel):
    rank: int
    player: str
    points: int
    wins: int

    @classmethod
    def of(cls, row: boards.Row[Tally]) -> "PointsRow":
        return cls(rank=row.rank, player=row.name, points=row.entry.points, wins=row.entry.wins)


class PointsBoard(BaseModel):
    period: str
    players: int
    rows: list[PointsRow]
    me: PointsRow | None
    next: str | None


class StreakRow(BaseModel):
    rank: int
    player: str
    streak: int
    best_streak: int

    @classmethod
    def of(cls, row: boards.Row[Streak]) -> "StreakRow":
        held = row.entry
        return cls(rank=row.rank, player=row.name, streak=held.current, best_streak=held.best)


class StreakBoard(BaseModel):
    players: int
    rows: list[StreakRow]
    me: StreakRow | None
    next: str | None


class StreakChoice(BoardChoice):
    order: Literal["current", "longest"] = "current"


class StreakHeld(BaseModel):
    streak: int
    best_streak: int
    freezes: int

    @classmethod
    def of(cls, held: Streak) -> "StreakHeld":
        return cls(streak=held.current, best_streak=held.best, freezes=held.freezes)


class DailiesPlayed(BaseModel):
    game: str
    played: int
    wins: int
    unaided_wins: int
    points: int
    best_over_par: int | None
    best_ms: int | None


class Trophy(BaseModel):
    kind: str
    title: str
    note: str


class DailyResult(RunFigures):
    day: date
    game: str
    par: int | None

    @classmethod
    def of(cls, result: Result, **more: str) -> Self:
        about = {"day": result.day, "game": result.solitaire, "par": result.round.deal.par}
        return cls.model_validate(about | figures_of(result) | more)


class Profile(StreakHeld):
    """Its own streak is the one that either game keeps going."""

    player: str
    url: str
    joined_at: datetime
    bot: bool
    streaks: dict[str, StreakHeld] = Field(description="By game.")
    records: list[DailiesPlayed]
    trophies: list[Trophy]
    recent: list[DailyResult] = Field(description="The latest dailies that count, newest first.")


@router.get("/points/{game}/{period}", response=PointsBoard, auth=READ)
def get_points_board(
    request: HttpRequest,
    game: Annotated[str, Path(examples=["golf"])],
    period: Annotated[str, Path(examples=["week"])],
    view: Annotated[BoardChoice, Query(...)],
) -> PointsBoard:
    """The period is `week`, `month`, `all-time`, or one such as 2026-W52 or 2026-12."""
    viewer = account_of(request)
    days.check_game(game)
    name = periods.find(period, zones.today(viewer)).name
    board = boards.points_board(game, name, view.among(request))
    rows, following = page_of(request, board, view, f"/api/points/{game}/{name}")
    own = board.row_of(viewer)
    return PointsBoard(
        period=name,
        players=board.size,
        rows=list(map(PointsRow.of, rows)),
        me=PointsRow.of(own) if own else None,
        next=following,
    )


@router.get("/streaks/{game}", response=StreakBoard, auth=READ)
def get_streak_board(
    request: HttpRequest,
    game: Annotated[str, Path(examples=[EITHER])],
    view: Annotated[StreakChoice, Query(...)],
) -> StreakBoard:
    """The game may also be `either`."""
    if game != EITHER:
        days.check_game(game)
    board = boards.streak_board(game, longest=view.order == "longest", among=view.among(request))
    rows, following = page_of(request, board, view)
    own = board.row_of(account_of(request))
    return StreakBoard(
        players=board.size,
        rows=list(map(StreakRow.of, rows)),
        me=StreakRow.of(own) if own else None,
        next=following,
    )


@router.get("/players/{name}", response=Profile, auth=READ)
def get_profile(request: HttpRequest, name: str) -> Profile:
    """A player's profile, to whoever may see its page."""
    owner = directory.find_player(name)
    if not directory.may_see_profile(account_of(request), owner):
        raise ForbiddenError(gettext("That profile is not open to you."))
    held = streaks.streaks_of([owner])[owner.pk]
    counted = owner.results.filter(day__isnull=False, struck=False).order_by("-day", "solitaire")
    return Profile(
        player=owner.username,
        url=reverse("leaderboards:profile", args=[owner.username]),
        joined_at=owner.date_joined,
        bot=owner.is_bot,
        **dict(StreakHeld.of(held[EITHER])),
        streaks={game: StreakHeld.of(each) for game, each in held.items() if game != EITHER},
        records=[DailiesPlayed(**each._asdict()) for each in profiles.records(owner)],
        trophies=[
            Trophy(kind=each.kind, title=str(each.title), note=each.note)
            for each in trophies.shelf(owner)
        ],
        recent=list(map(DailyResult.of, counted.select_related("round__deal")[:RECENT_RESULTS])),
    )

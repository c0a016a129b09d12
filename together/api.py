from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from accounts import directory
from accounts.api_access import PLAY, READ
from accounts.sessions import current_player, signed_in_player
from games import access
from games.starting import DealChoice
from leaderboards import boards
from leaderboards.api import BoardRow, board_rows
from leaderboards.paging import BoardPaging, page_of
from together import challenges, ghosts, watching
from together.models import Challenge, Race
from together.races import lobby, referee, state

router = Router(tags=["together"])


class Made(Schema):
    id: str
    url: str

    @classmethod
    def of(cls, made: Challenge | Race) -> "Made":
        return cls(id=made.pk, url=made.get_absolute_url())


class ChallengeBoard(Schema):
    id: str
    rules: dict[str, Any]
    level: str | None
    par: int | None
    pro: int | None
    closes_at: datetime
    players: int
    rows: list[BoardRow]
    me: BoardRow | None
    next: str | None


class RaceChoice(DealChoice):
    minutes: int = Field(lobby.DEFAULT_MINUTES, ge=1, le=lobby.MOST_MINUTES)
    watchable: bool = Field(False, description="Any member who has the link may watch.")


class Invitee(Schema):
    player: str


class GhostChoice(Schema):
    run: UUID | Literal["par", "pro"] = Field(
        description="An ended game, par or the pro.", examples=["par"]
    )


class Pace(Schema):
    name: str
    won: bool
    ms: int
    marks: list[tuple[int, int, int]] = Field(description="Second, cards left and strokes.")


class GhostRun(Schema):
    run: UUID
    player: str
    won: bool
    total: int
    ms: int


class Ghosts(Schema):
    ghost: Pace | None


class GhostsOnOffer(Schema):
    par: bool
    pro: int | None = Field(description="Its total, if the pro can be raced.")
    runs: list[GhostRun]


@router.post("/challenges", response=Made, auth=PLAY)
def create_challenge(request: HttpRequest, body: DealChoice) -> Made:
    """A fresh, secret, proven deal. Play it by `POST /api/games` with `{"challenge": id}`."""
    return Made.of(challenges.create(signed_in_player(request), body.rules(), body.level))


@router.get("/challenges/{challenge_id}", response=ChallengeBoard, auth=READ)
def get_challenge(
    request: HttpRequest, challenge_id: str, paging: Annotated[BoardPaging, Query(...)]
) -> ChallengeBoard:
    round_, viewer = challenges.find(challenge_id).round, current_player(request)
    board = boards.round_board(round_)
    rows, following = page_of(request, board, paging)
    return ChallengeBoard(
        id=challenge_id,
        rules=round_.deal.rules.as_dict(),
        level=round_.deal.level or None,
        par=round_.deal.par,
        pro=round_.deal.pro_total,
        closes_at=round_.closes_at,
        players=board.size,
        rows=board_rows(rows),
        me=next(iter(board_rows(board.rows_of([viewer] if viewer else []))), None),
        next=following,
    )


@router.post("/challenges/{challenge_id}/rematch", response=Made, auth=PLAY)
def rematch_challenge(request: HttpRequest, challenge_id: str) -> Made:
    return Made.of(challenges.rematch(signed_in_player(request), challenges.find(challenge_id)))


@router.post("/races", response=Made, auth=PLAY)
def create_race(request: HttpRequest, body: RaceChoice) -> Made:
    """A lobby, with the caller as its host. The rest happens at `/ws/races/{id}/`."""
    player = signed_in_player(request)
    return Made.of(lobby.create(player, body.rules(), body.level, body.minutes, body.watchable))


@router.get("/races/{race_id}", response=dict[str, Any], auth=READ)
def get_race(request: HttpRequest, race_id: str) -> dict[str, Any]:
    """The race as its socket gives it."""
    player, race = signed_in_player(request), referee.current(race_id)
    watching.check_may_follow(player, race)
    snapshot = state.snapshot(race)
    return state.with_progress(snapshot, state.stored_progress(state.games_in_play(snapshot)))


@router.post("/races/{race_id}/join", response=Made, auth=PLAY)
def join_race(request: HttpRequest, race_id: str) -> Made:
    return Made.of(lobby.join(signed_in_player(request), race_id))


@router.post("/races/{race_id}/invite", response=Made, auth=PLAY)
def invite_to_race(request: HttpRequest, race_id: str, body: Invitee) -> Made:
    player, race = signed_in_player(request), state.find(race_id)
    lobby.invite(player, race, directory.find_player(body.player))
    return Made.of(race)


@router.post("/races/{race_id}/rematch", response=Made, auth=PLAY)
def rematch_race(request: HttpRequest, race_id: str) -> Made:
    return Made.of(lobby.rematch(signed_in_player(request), race_id))


@router.get("/games/{uuid:game_id}/ghosts", response=GhostsOnOffer, auth=READ)
def list_ghosts(request: HttpRequest, game_id: UUID, name: str = "") -> GhostsOnOffer:
    """Runs that can be raced in one of your games. `name` is the start of a player's name."""
    game = access.own_game(current_player(request), game_id)
    runs = [
        GhostRun(
            run=run.pk, player=str(run.player), won=run.outcome.won, total=run.total, ms=run.ms
        )
        for run in ghosts.offered(game, name)
    ]
    return GhostsOnOffer(par=ghosts.has_par(game), pro=ghosts.pro_total(game), runs=runs)


@router.get("/games/{uuid:game_id}/ghost", response=Ghosts, auth=READ)
def get_ghost(request: HttpRequest, game_id: UUID) -> dict[str, Any]:
    """Null until you turn one on."""
    return {"ghost": ghosts.pace_for(access.own_game(current_player(request), game_id))}


@router.post("/games/{uuid:game_id}/ghost", response=Ghosts, auth=PLAY)
def turn_ghost_on(request: HttpRequest, game_id: UUID, body: GhostChoice) -> dict[str, Any]:
    game = access.own_game(current_player(request), game_id)
    ghosts.turn_on(game, body.run)
    return {"ghost": ghosts.pace_for(game)}


@router.delete("/games/{uuid:game_id}/ghost", response=Ghosts, auth=PLAY)
def turn_ghost_off(request: HttpRequest, game_id: UUID) -> dict[str, Any]:
    ghosts.turn_off(access.own_game(current_player(request), game_id))
    return {"ghost": None}

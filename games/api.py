from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api_access import PLAY, READ
from accounts.sessions import current_player, player_or_new_guest
from engine import Status
from games import access
from games.models import Game, Mode
from games.starting import GameRequest, start_game

router = Router(tags=["games"])


class GameSummary(Schema):
    id: UUID
    url: str
    mode: Mode
    status: Status
    rules: dict[str, Any]
    day: date | None
    level: str | None
    par: int | None
    pro: int | None

    @classmethod
    def of(cls, game: Game) -> "GameSummary":
        return cls(
            id=game.id,
            url=game.get_absolute_url(),
            mode=game.mode,
            status=Status(game.status),
            rules=game.deal.rules.as_dict(),
            day=game.round.day if game.round else None,
            level=game.deal.level or None,
            par=game.deal.par,
            pro=game.deal.pro_total,
        )


@router.post("/games", response=GameSummary, auth=PLAY)
def create_game(request: HttpRequest, body: GameRequest) -> GameSummary:
    """Begin a game, then play it at `/ws/games/{id}/`. Without a session, you become a guest."""
    return GameSummary.of(start_game(player_or_new_guest(request), body))


@router.get("/games/{uuid:game_id}", response=GameSummary, auth=READ)
def get_game(request: HttpRequest, game_id: UUID) -> GameSummary:
    """One of your games. Its cards come only over the socket."""
    return GameSummary.of(access.own_game(current_player(request), game_id))

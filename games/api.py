from datetime import date, datetime
from typing import Annotated, Any, Self
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.api_access import PLAY, READ
from accounts.sessions import current_player, known_player, player_or_new_guest
from common import cursors
from engine import RULE_SETS, Action, Outcome, Status
from games import access, history, log, statistics
from games.models import Game, Mode
from games.starting import GameRequest, start_game

router = Router(tags=["games"])


class GameSummary(BaseModel):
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
    def of(cls, game: Game, **more: Any) -> Self:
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
            **more,
        )


class GameRow(GameSummary):
    """The figures from `won` on are null until the game has ended."""

    created_at: datetime
    ended_at: datetime | None
    by_bot: bool = Field(description="A ranked run that a token played, and so was not ranked.")
    won: bool | None
    total: int | None
    strokes: int | None
    hints: int | None
    undos: int | None
    cards_left: int | None
    ms: int | None
    score: int | None

    @classmethod
    def of(cls, game: Game, **more: Any) -> Self:
        figures = game.outcome._asdict() if game.ended else dict.fromkeys(Outcome._fields)
        times = {"created_at": game.created_at, "ended_at": game.ended_at}
        return super().of(game, by_bot=game.by_bot, **times, **figures, **more)


class Games(BaseModel):
    rows: list[GameRow]
    next: str | None


class LoggedCommand(BaseModel):
    action: Action
    ms: int = Field(description="On the game's clock, pauses included.")
    move: str = Field(description="Empty unless the action is a move.")
    auto: bool


class GameRecord(GameRow):
    line: list[str] = Field(description="Its moves, without those that were taken back.")
    commands: list[LoggedCommand] = Field(description="All that was done, in order.")
    cards: str | None = Field(description="The deal. Null while any card may be secret.")


class RulesPlayed(BaseModel):
    rules: dict[str, Any]
    played: int
    won: int
    streak: int = Field(description="Games won in a row.")
    best_streak: int
    best_ms: int | None


class Statistics(BaseModel):
    rows: list[RulesPlayed]


@router.post("/games", response=GameSummary, auth=PLAY)
def create_game(request: HttpRequest, body: GameRequest) -> GameSummary:
    """Begin a game, then play it at `/ws/games/{id}/`. Without a session, you become a guest."""
    return GameSummary.of(start_game(player_or_new_guest(request), body))


@router.get("/games", response=Games, auth=READ)
def list_games(request: HttpRequest, paging: Annotated[cursors.Paging, Query(...)]) -> Games:
    """Your games, newest first."""
    after = paging.after("games")
    last = (datetime.fromisoformat(after[0]), UUID(after[1])) if after else None
    games = history.games_before(known_player(request), last, paging.limit + 1)
    rows, following = [GameRow.of(game) for game in games[: paging.limit]], None
    if len(games) > len(rows):
        key = rows[-1].created_at.isoformat(), rows[-1].id.hex
        following = cursors.next_page(request, "games", key)
    return Games(rows=rows, next=following)


@router.get("/games/{uuid:game_id}", response=GameRecord, auth=READ)
def get_game(request: HttpRequest, game_id: UUID) -> GameRecord:
    """One of your games, with all that was done in it."""
    game = access.own_game(current_player(request), game_id)
    entries = log.entries(game)
    return GameRecord.of(
        game,
        line=list(map(str, log.replay(game, len(entries)).run.line)),
        commands=[entry._asdict() for entry in entries],
        cards=access.cards_to_give(game),
    )


@router.get("/statistics", response=Statistics, auth=READ)
def get_statistics(request: HttpRequest) -> Statistics:
    """Your record under each rule set."""
    player = known_player(request)
    rows = [
        RulesPlayed(rules=rules.as_dict(), **statistics.summary(player, rules)._asdict())
        for rules in RULE_SETS.values()
    ]
    return Statistics(rows=rows)

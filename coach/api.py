from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Path, Router, Schema
from pydantic import Field

from accounts import zones
from accounts.api_access import READ
from accounts.sessions import current_player
from coach import moments
from coach.audit import publishing
from coach.models import Review
from coach.report import Branch, Report
from engine import RULE_SETS
from games import dailies
from games.hints import OUTLOOKS

router = Router(tags=["coach"])


class Waiting(Schema):
    ready: Literal[False] = Field(description="The work has begun: ask again.")


class ReviewedMove(Schema):
    move: str
    outlook: str = Field(description="After the move: winnable, lost or unknown.")


class LosingMove(Schema):
    number: int = Field(description="From 1.")
    move: str
    winning_line: list[str] = Field(description="A win from just before the move.")


class ReviewedLine(Schema):
    moves: list[ReviewedMove]
    losing_move: LosingMove | None

    @classmethod
    def of(cls, branch: Branch) -> "ReviewedLine":
        moves = [
            ReviewedMove(move=str(move), outlook=OUTLOOKS[branch.proof.verdict(number)])
            for number, move in enumerate(branch.moves, 1)
        ]
        losing, rescue = branch.losing, list(map(str, branch.rescue))
        if losing is None:
            return cls(moves=moves, losing_move=None)
        named = LosingMove(number=losing.number, move=str(losing.move), winning_line=rescue)
        return cls(moves=moves, losing_move=named)


class GameReview(ReviewedLine):
    ready: Literal[True]
    start: str = Field(description="The deal's own outlook.")
    branches: list[ReviewedLine] = Field(description="Lines that were undone, each from the deal.")


class JudgedOption(Schema):
    plan: str
    chance: float
    worse: bool = Field(description="The best option is better, beyond the sampling error.")


class JudgedChoice(Schema):
    stroke: int = Field(description="Among all moves made, undone ones too, from 1.")
    number: int = Field(description="On its own line, from 1.")
    undone: bool
    mistake: bool
    samples: int
    options: list[JudgedOption] = Field(description="The move made comes first.")


class Skill(Schema):
    ready: Literal[True]
    honest: bool = Field(
        description="The chances are honest odds. If false, a solver saw every card, as in 1.0."
    )
    accuracy: int | None
    chances: list[int] = Field(description="Percent, from the deal and after each move.")
    choices: list[JudgedChoice]


class Daily(Schema):
    game: str
    day: date
    rules: dict[str, Any]
    rules_key: str = Field(examples=["golf-classic"])
    hash: str = Field(description='SHA-256 of "SALT DAY RULES_KEY DEAL".')
    opens_at: datetime
    closes_at: datetime
    pro: int | None = Field(description="The pro's total, or null for a day that has none.")
    deal: str | None = Field(description="Null until the day closes, like the salt and download.")
    salt: str | None
    download: str | None
    digest: str | None = Field(description="Of the download, once made, for `verify --digest`.")

    @classmethod
    def of(cls, seal: publishing.Seal) -> "Daily":
        rules = {"rules": RULE_SETS[seal.rules].as_dict(), "rules_key": seal.rules}
        return cls(**seal._asdict() | rules)


class Dailies(Schema):
    rows: list[Daily]


@router.get("/games/{uuid:game_id}/review", response=GameReview | Waiting, auth=READ)
def get_review(request: HttpRequest, game_id: UUID) -> GameReview | Waiting:
    """An ended game of yours, with the outlook after each move. The first request starts it."""
    report = Report.asked_for(request, game_id)
    if report.review.stage < Review.Stage.SKILL:
        return Waiting(ready=False)
    last, *undone = map(ReviewedLine.of, report.branches)
    start = OUTLOOKS[report.branches[0].proof.verdict(0)]
    return GameReview(ready=True, start=start, branches=undone, **dict(last))


@router.get("/games/{uuid:game_id}/review/skill", response=Skill | Waiting, auth=READ)
def get_skill(request: HttpRequest, game_id: UUID) -> Skill | Waiting:
    """The slower half of a review: each choice, judged on the cards that had been seen."""
    report = Report.asked_for(request, game_id)
    if not report.review.done:
        return Waiting(ready=False)
    choices = [
        JudgedChoice(
            stroke=each.stroke + 1,
            number=report.story.strokes[each.stroke].number,
            undone=each.stroke not in report.on_last_line,
            mistake=each.mistake,
            samples=each.worlds,
            options=[JudgedOption.from_orm(option) for option in each.options],
        )
        for each in sorted(report.found.judged, key=lambda each: each.stroke)
    ]
    chances = moments.chances(report)
    return Skill(
        ready=True,
        honest=report.found.honest,
        accuracy=report.review.accuracy,
        chances=chances,
        choices=choices,
    )


@router.get("/dailies", response=Dailies, auth=READ)
def list_dailies(request: HttpRequest) -> Dailies:
    """The hashes of the open dailies and of those to come."""
    seals = publishing.seals_since(dailies.days_to_keep_ready()[0])
    return Dailies(rows=list(map(Daily.of, seals)))


@router.get("/dailies/{game}/{day}", response=Daily, auth=READ)
def get_daily(
    request: HttpRequest,
    game: Annotated[str, Path(examples=["golf"])],
    day: Annotated[date | Literal["today"], Path(examples=["today"])],
) -> Daily:
    """A daily's hash and, once it has closed, its deal and salt."""
    on = zones.today(current_player(request)) if day == "today" else day
    return Daily.of(publishing.seal_of(publishing.daily_on(game, on)))

"""What a player may ask the solver about the position in hand. Workers find the answers."""

from collections.abc import Callable
from typing import NamedTuple

import solver
from common.errors import RefusedError
from engine import Run
from games import fair_hints, hints, limits, log
from games.hints import Answer
from games.models import Game, Mode


class Question(NamedTuple):
    answer: Callable[[Game, Run], Answer]
    allowed: Callable[[Game], bool]


def is_casual(game: Game) -> bool:
    return game.mode is Mode.CASUAL


def allows_hints(game: Game) -> bool:
    return game.round is None or game.round.hints_allowed


def _outlook(game: Game, run: Run) -> Answer:
    return {"outlook": hints.OUTLOOKS[hints.search(game, run).verdict]}


def _solution(game: Game, run: Run) -> Answer:
    solution = hints.search(game, run)
    return {"outlook": hints.OUTLOOKS[solution.verdict], "moves": list(map(str, solution.line))}


def _stuck(game: Game, run: Run) -> Answer:
    return {"stuck": not run.position.won and solver.useful_move(run.position, run.unseen) is None}


# By the type of the socket message.
QUESTIONS: dict[str, Question] = {
    "hint": Question(hints.find_hint, allows_hints),
    "fair_hint": Question(fair_hints.fair_hint, is_casual),
    "outlook": Question(_outlook, is_casual),
    "solution": Question(_solution, is_casual),
    "stuck": Question(_stuck, lambda game: True),
}


def answer(kind: str, game_id: str, version: int) -> Answer:
    """The answer, or ``{"refused": sentence}`` if the player has had their share of the solver."""
    game = Game.objects.select_related("deal", "round").get(pk=game_id)
    try:
        with limits.solver_time(game.player_id):
            return QUESTIONS[kind].answer(game, log.replay(game, version).run)
    except RefusedError as error:
        return {"refused": str(error)}

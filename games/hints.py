"""Hints: finding one that keeps to its line, and charging for it."""

from bisect import bisect_left
from typing import Any, TypeAlias

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

import solver
from common.errors import StaleError
from engine import Line, Run, format_line
from games import log, solver_cache
from games.models import Game, Hint
from solver import Solution, Verdict

Answer: TypeAlias = dict[str, Any]

OUTLOOKS = {Verdict.WINNABLE: "winnable", Verdict.UNWINNABLE: "lost", Verdict.UNKNOWN: "unknown"}

# For each of the dozen or so searches that look for the last winnable position.
_LOOK_BACK_NODES = 500_000


def stored_win(game: Game, run: Run) -> Line | None:
    """The shortest ending of the last hint's line, or of the par line, that wins from here.

    Following it leaves a shorter ending still, so hints can never lead round in a circle.
    """
    proven = game.given_hints.exclude(line="").order_by("-given_at", "-pk")
    texts = (proven.values_list("line", flat=True).first() or "", game.deal.line)
    lines = [run.rules.parse_line(text) for text in texts]
    for length in range(run.position.cards_left, max(map(len, lines)) + 1):
        for line in lines:
            if length <= len(line) and run.position.is_won_by(line[-length:]):
                return line[-length:]
    return None


def search(game: Game, run: Run) -> Solution:
    if line := stored_win(game, run):
        return Solution(Verdict.WINNABLE, line)
    return solver_cache.hint(run.position)


def winning_hint(line: Line) -> Answer:
    return {"outlook": "winnable", "move": str(line[0]), "line": format_line(line)}


def find_hint(game: Game, run: Run) -> Answer:
    """The hint, with the ``line`` behind it, which is stored but never sent."""
    solution = search(game, run)
    if solution.verdict is Verdict.WINNABLE:
        return winning_hint(solution.line)
    move = solver.useful_move(run.position)
    hint: Answer = {"outlook": OUTLOOKS[solution.verdict], "move": move and str(move), "line": ""}
    if solution.verdict is Verdict.UNWINNABLE:
        hint["undos"] = _undos_to_a_winnable_position(game, run)
    return hint


def _undos_to_a_winnable_position(game: Game, run: Run) -> int | None:
    def is_winnable(length: int) -> bool:
        if length == 0 and game.deal.verdict == Verdict.WINNABLE:
            return True
        return (
            solver_cache.verdict(run.position_after(length), _LOOK_BACK_NODES) is Verdict.WINNABLE
        )

    # Every position before a winnable one is winnable too, so halving finds the boundary.
    stops = list(run.undo_stops())
    undos = bisect_left(stops, True, key=is_winnable) + 1
    return undos if undos <= len(stops) else None


@transaction.atomic
def charge(game: Game, version: int, position_key: str, line: str, client_id: str = "") -> int:
    """Store a hint before it is sent. Returns how many the player has now paid for."""
    log.lock(game.pk)
    if log.latest(game)[0] > version:
        raise StaleError(gettext("The game moved on before the hint was ready."))
    latest = {"line": line, "client_id": client_id, "given_at": timezone.now()}
    Hint.objects.update_or_create(
        game=game,
        position=position_key,
        defaults=latest,
        create_defaults={"version": version, **latest},
    )
    return game.given_hints.count()


def was_given(game: Game, client_id: str) -> bool:
    return game.given_hints.filter(client_id=client_id).exists()

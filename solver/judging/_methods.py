"""How each solitaire is judged. One with no entry in ``_METHODS`` is judged move by move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine import Card, GolfRules, KlondikeRules, Line, Move, Rules
from solver.judging import _klondike, _single_moves


@dataclass(frozen=True)
class Method:
    # The things worth doing next, the likeliest first. Each is a few moves that make progress.
    plans: Callable[[Any, frozenset[Card]], list[Line]]
    # Whether a move decides nothing: it can lose no game, however the cards lie.
    is_idle: Callable[[Any, Move], bool]
    rough_worlds: int  # For a first look at a choice.
    full_worlds: int  # For a choice that matters.
    chart_worlds: int
    proof_nodes: tuple[int | None, ...]  # The rising budgets for a position of the real game.
    most_screened: int  # Choices given a first, rough look.
    most_judged: int  # Of those, how many get the full one.
    par_checkpoints: int  # Places along a win where the shortest ending is sought.


_MOVE_BY_MOVE = Method(
    _single_moves.plans,
    _single_moves.is_idle,
    rough_worlds=8,
    full_worlds=40,
    chart_worlds=20,
    proof_nodes=(None,),
    most_screened=60,
    most_judged=60,
    par_checkpoints=52,
)
_METHODS: dict[type[Rules], Method] = {
    # Golf's odds cost much for a position and little for a world, so its first look is a full one.
    GolfRules: replace(_MOVE_BY_MOVE, rough_worlds=1000, full_worlds=1000, chart_worlds=1000),
    KlondikeRules: Method(
        _klondike.plans,
        _klondike.is_idle,
        rough_worlds=16,
        full_worlds=240,
        chart_worlds=120,
        proof_nodes=(50_000, 1_000_000, 6_000_000),
        most_screened=150,
        most_judged=6,
        par_checkpoints=8,
    ),
}


def method_of(rules: Rules) -> Method:
    return _METHODS.get(type(rules), _MOVE_BY_MOVE)

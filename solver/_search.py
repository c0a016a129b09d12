"""Questions about a position of any solitaire. Every line is replayed before it is returned."""

from functools import cache

from engine import Card, Move, Position, Rules, format_line
from solver._registry import Searches, solitaire_of
from solver._results import Solution, Verdict


def solve(position: Position, nodes: int | None = None, *, take_backs: bool = True) -> Solution:
    """Any winning line, as quickly as one can be found. ``nodes`` replaces the default budget."""
    searches = _searches(position.rules)
    return _replayed(position, searches.solve(position, nodes, take_backs=take_backs))


def shortest(position: Position, nodes: int | None = None) -> Solution:
    """The shortest winning line that the budget finds."""
    return _replayed(position, _searches(position.rules).shortest(position, nodes))


def hint(position: Position) -> Solution:
    """A line fit to show a player, on a budget small enough to wait for."""
    return _replayed(position, _searches(position.rules).hint(position))


def verdict(position: Position, nodes: int | None = None) -> Verdict:
    """The verdict alone, without the cost of making and replaying a line."""
    return _searches(position.rules).verdict(position, nodes)


def plain_win_rate(position: Position) -> float:
    """How often a player who plans nothing wins from here, from 0 to 1."""
    return solitaire_of(position.rules).plain_player.plain_win_rate(position)


def useful_move(position: Position, unseen: frozenset[Card] = frozenset()) -> Move | None:
    """The first move of a short way to progress, or None when the game is stuck or won.

    It never looks at which card is which among the ``unseen``, and it needs no kernel.
    """
    return solitaire_of(position.rules).useful_move(position, unseen)


@cache
def _searches(rules: Rules) -> Searches:
    """Kept, since importing it again would add a tenth to the usual verdict."""
    return solitaire_of(rules).searches


def _replayed(position: Position, solution: Solution) -> Solution:
    if solution.verdict is Verdict.WINNABLE and not position.is_won_by(solution.line):
        raise RuntimeError(
            f"The solver's line does not win {position!r}: {format_line(solution.line)}"
        )
    return solution

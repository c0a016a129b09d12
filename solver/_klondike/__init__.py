"""The Klondike solver. It is deterministic, and any number of threads may search at once."""

from collections.abc import Sequence
from dataclasses import replace

from engine import KlondikePosition
from solver._klondike.deciding import decide
from solver._klondike.lines import spell_out
from solver._klondike.shortening import shorten
from solver._results import Solution, Verdict

__all__ = ["hint", "shortest", "solve", "verdict"]

DEFAULT_NODES = 20_000_000
HINT_NODES = 500_000
_PAR_WIDTHS = (300, 7000)
_HINT_WIDTHS = (250,)


def verdict(position: KlondikePosition, nodes: int | None = None) -> Verdict:
    """As ``solve``, without spelling out the line."""
    return decide(position, _budget(nodes), take_backs=True).verdict


def solve(
    position: KlondikePosition, nodes: int | None = None, *, take_backs: bool = True
) -> Solution:
    """The verdict, with the first win found, which may be long.

    Without ``take_backs`` the line takes no card from a foundation. A position that can be won
    only by doing so is then unknown.
    """
    if take_backs:
        return _first_win(position, _budget(nodes), take_backs=True)
    solution, took_back = _plainest_win(position, _budget(nodes))
    return Solution(Verdict.UNKNOWN, nodes=solution.nodes) if took_back else solution


def shortest(position: KlondikePosition, nodes: int | None = None) -> Solution:
    """The par line. ``nodes`` limits the search for a verdict; shortening has fixed widths."""
    return _short_win(position, _budget(nodes), _PAR_WIDTHS)


def hint(position: KlondikePosition) -> Solution:
    """A line short enough to follow, found quickly and in little memory."""
    return _short_win(position, HINT_NODES, _HINT_WIDTHS)


def _budget(nodes: int | None) -> int:
    return DEFAULT_NODES if nodes is None else nodes


def _first_win(position: KlondikePosition, budget: int, *, take_backs: bool) -> Solution:
    found = decide(position, budget, take_backs=take_backs)
    return Solution(found.verdict, spell_out(position, found.moves()), found.nodes)


def _plainest_win(position: KlondikePosition, budget: int) -> tuple[Solution, bool]:
    """A solution, and whether it wins by take-backs, which are tried only when all else loses."""
    plain = _first_win(position, budget, take_backs=False)
    if plain.verdict is not Verdict.UNWINNABLE:
        return plain, False
    full = _first_win(position, budget - plain.nodes, take_backs=True)
    return replace(full, nodes=plain.nodes + full.nodes), full.verdict is Verdict.WINNABLE


def _short_win(position: KlondikePosition, budget: int, widths: Sequence[int]) -> Solution:
    if position.won:
        return Solution(Verdict.WINNABLE, shortest=True)
    first, took_back = _plainest_win(position, budget)
    if first.verdict is not Verdict.WINNABLE:
        return first
    return shorten(position, first, widths, take_backs=took_back)

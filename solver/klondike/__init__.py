"""The Klondike solver. It is deterministic, and any number of threads may search at once."""

from engine import KlondikePosition
from solver.klondike.decide import decide
from solver.klondike.layout import lay_out
from solver.klondike.lines import spell_out
from solver.klondike.shorten import NO_BOUND, run_beam, seats_of
from solver.results import Solution, Verdict

__all__ = ["hint", "shortest", "solve", "verdict"]

DEFAULT_NODES = 8_000_000
HINT_NODES = 500_000


def verdict(position: KlondikePosition, nodes: int | None = None) -> Verdict:
    return decide(lay_out(position), DEFAULT_NODES if nodes is None else nodes).verdict


def solve(
    position: KlondikePosition, nodes: int | None = None, *, take_backs: bool = True
) -> Solution:
    budget = DEFAULT_NODES if nodes is None else nodes
    found = decide(lay_out(position, take_backs=take_backs), budget)
    if found.verdict is Verdict.UNWINNABLE and not take_backs:
        lost = verdict(position, budget) is Verdict.UNWINNABLE
        return Solution(Verdict.UNWINNABLE if lost else Verdict.UNKNOWN, nodes=found.nodes)
    return Solution(found.verdict, spell_out(position, found.moves), found.nodes)


def shortest(position: KlondikePosition, nodes: int | None = None) -> Solution:
    return _short(position, nodes, 3000)


def hint(position: KlondikePosition) -> Solution:
    return _short(position, HINT_NODES, 200)


def _short(position: KlondikePosition, nodes: int | None, width: int) -> Solution:
    first = solve(position, nodes)
    if first.verdict is not Verdict.WINNABLE or position.won:
        return first
    sweep = run_beam(lay_out(position, take_backs=False), seats_of(position), width, NO_BOUND)
    line = spell_out(position, sweep.moves) if sweep.moves else first.line
    return Solution(first.verdict, line, first.nodes + sweep.nodes)

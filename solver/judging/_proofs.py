"""Where a line stopped being winnable, with all cards known.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So a
line is some winnable positions, perhaps some unknown ones, and then lost ones.
"""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

import solver
from engine import Line, Position, format_line
from solver import Solution, Verdict
from solver.judging._methods import method_of

LINE_NODES = 16_000_000


class Proof(Struct, frozen=True):
    """Positions are numbered by the moves that lead to them, so the deal is 0."""

    length: int
    winnable: int  # How many positions, from the deal on, are proven winnable.
    lost_from: int  # The first that is proven lost, or one past the last.
    rescue: str = ""  # A win from the last winnable position.

    def verdict(self, moves: int) -> Verdict:
        if moves < self.winnable:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if moves >= self.lost_from else Verdict.UNKNOWN

    @property
    def losing_move(self) -> int | None:
        """The number of the move with a proven win before it and a proven loss after."""
        return self.winnable if 0 < self.winnable == self.lost_from <= self.length else None


class Prover:
    """Proves lines of one deal within one budget, and searches no position twice."""

    def __init__(self, nodes: int = LINE_NODES) -> None:
        self._nodes_left = nodes
        self._known: dict[str, Solution] = {}
        self._tried: set[tuple[str, int | None]] = set()

    def prove(self, positions: Sequence[Position], *, rescue: bool = True) -> Proof:
        winnable, lost_from = 0, len(positions)
        for nodes in method_of(positions[0].rules).proof_nodes:
            winnable, lost_from = self._narrow(positions, winnable, lost_from, nodes)
        line = self._short_win(positions[winnable - 1]) if winnable and rescue else ()
        return Proof(len(positions) - 1, winnable, lost_from, format_line(line))

    def _narrow(
        self, positions: Sequence[Position], low: int, high: int, nodes: int | None
    ) -> tuple[int, int]:
        found = {low - 1: Verdict.WINNABLE, high: Verdict.UNWINNABLE}

        def bounds() -> tuple[int, int]:
            won = max(at for at in found if found[at] is Verdict.WINNABLE)
            return won + 1, min(at for at in found if found[at] is Verdict.UNWINNABLE)

        def probe(at: int) -> Verdict:
            found[at] = self._solve(positions[at], nodes).verdict
            return found[at]

        if low < high:
            probe(high - 1)  # A line that is still alive needs no other search.
        places = range(len(positions))
        bisect_left(places, True, *bounds(), key=lambda at: probe(at) is Verdict.UNWINNABLE)
        bisect_left(places, True, *bounds(), key=lambda at: probe(at) is not Verdict.WINNABLE)
        return bounds()

    def _solve(self, position: Position, nodes: int | None) -> Solution:
        key = position.key
        if position.won:
            self._known[key] = Solution(Verdict.WINNABLE)
        affordable = nodes is None or nodes <= self._nodes_left
        if key not in self._known and (key, nodes) not in self._tried and affordable:
            self._tried.add((key, nodes))
            solution = solver.solve(position, nodes)
            self._nodes_left -= solution.nodes
            if solution.verdict is not Verdict.UNKNOWN:
                self._known[key] = solution
        return self._known.get(key, Solution(Verdict.UNKNOWN))

    def _short_win(self, position: Position) -> Line:
        proven = self._known[position.key].line
        return proven and min(solver.hint(position).line or proven, proven, key=len)

"""Golf, solved exactly from any position. It is quick enough to need no budget."""

import sys
import threading

from engine import DECK, DRAW, GolfPosition, Line, Move
from solver._golf.grid import new_workspace
from solver._golf.plain import plain_chance
from solver._golf.sweep import EXHAUSTIVE, NO_LINE, OUT_OF_NODES, sweep
from solver._golf.table import cards_by_place, encode
from solver._golf.trace import DRAWN
from solver._results import Solution, Verdict

# Narrow searches find most wins for a small part of the cost of the whole one.
_SLACKS = (3, 7, EXHAUSTIVE)
_FEW_CARDS = 20  # With no more on the table, the whole search is as quick.

_PLAYS = {card: Move(card) for card in DECK}


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = new_workspace()


_thread = _PerThread()


class _Search:
    """Sweeps of one position that share a budget, and keep the best line."""

    def __init__(self, position: GolfPosition, nodes: int | None) -> None:
        self._position = position
        self._table, self._deck, self._wrap = encode(position)
        self._budget = sys.maxsize if nodes is None else nodes
        self._nodes = 0
        self._places: list[int] = []
        self._exhausted = False
        self.verdict = Verdict.UNKNOWN

    def run(self, *, to_par: bool) -> "_Search":
        for slack in _SLACKS if self._position.cards_left > _FEW_CARDS else (EXHAUSTIVE,):
            self._sweep(slack)
            if self.verdict is Verdict.WINNABLE and not to_par:
                break
        return self

    def _sweep(self, slack: int) -> None:
        cells, log, line = _thread.workspace
        budget = self._budget - self._nodes
        length, nodes = sweep(self._table, self._deck, self._wrap, slack, budget, cells, log, line)
        self._nodes += nodes
        self._exhausted = slack == EXHAUSTIVE and length != OUT_OF_NODES
        if length not in (NO_LINE, OUT_OF_NODES):
            self.verdict, self._places = Verdict.WINNABLE, line[:length].tolist()
            self._deck = self._deck[: self._places.count(DRAWN)]  # Only fewer draws can beat it.
        elif self._exhausted and self.verdict is Verdict.UNKNOWN:
            self.verdict = Verdict.UNWINNABLE

    def solution(self) -> Solution:
        if self.verdict is not Verdict.WINNABLE:
            return Solution(self.verdict, nodes=self._nodes)
        return Solution(self.verdict, self._line(), self._nodes, shortest=self._exhausted)

    def _line(self) -> Line:
        cards = cards_by_place(self._position)
        return tuple([DRAW if at == DRAWN else _PLAYS[cards[at]] for at in reversed(self._places)])


def verdict(position: GolfPosition, nodes: int | None = None) -> Verdict:
    return _Search(position, nodes).run(to_par=False).verdict


def solve(position: GolfPosition, nodes: int | None = None, *, take_backs: bool = True) -> Solution:
    return _Search(position, nodes).run(to_par=False).solution()


def shortest(position: GolfPosition, nodes: int | None = None) -> Solution:
    return _Search(position, nodes).run(to_par=True).solution()


def hint(position: GolfPosition) -> Solution:
    return shortest(position)


def plain_win_rate(position: GolfPosition) -> float:
    return plain_chance(*encode(position))

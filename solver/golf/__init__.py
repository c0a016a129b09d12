"""Golf, solved exactly from any position. It is quick enough to need no budget."""

import threading

from engine import DRAW, GolfPosition, Move
from solver.golf.plain import plain_chance
from solver.golf.sweep import DRAWN, LOST, new_workspace, sweep
from solver.golf.table import cards_by_place, encode
from solver.results import Solution, Verdict


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = new_workspace()


_thread = _PerThread()


def shortest(position: GolfPosition, nodes: int | None = None) -> Solution:
    length, visited = sweep(*encode(position), *_thread.workspace)
    if length == LOST:
        return Solution(Verdict.UNWINNABLE, nodes=visited)
    cards = cards_by_place(position)
    places = reversed(_thread.workspace[-1][:length].tolist())
    line = tuple(DRAW if place == DRAWN else Move(cards[place]) for place in places)
    return Solution(Verdict.WINNABLE, line, visited, shortest=True)


def solve(position: GolfPosition, nodes: int | None = None, *, take_backs: bool = True) -> Solution:
    return shortest(position)


def hint(position: GolfPosition) -> Solution:
    return shortest(position)


def verdict(position: GolfPosition, nodes: int | None = None) -> Verdict:
    return shortest(position).verdict


def plain_win_rate(position: GolfPosition) -> float:
    return plain_chance(*encode(position))

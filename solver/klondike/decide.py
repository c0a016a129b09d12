"""Reaching a verdict."""

from typing import NamedTuple

import numpy as np

from solver.klondike import depth_first as dfs
from solver.klondike.layout import without_order
from solver.klondike.masks import Words
from solver.klondike.shorten import run_beam
from solver.klondike.state import DRAW, TAKE_BACKS, TURNS, UNLIMITED
from solver.klondike.table import rehash
from solver.results import Verdict


class Finding(NamedTuple):
    verdict: Verdict
    nodes: int
    moves: list[int]


class Search:
    def __init__(self, layout: Words) -> None:
        self.layout = layout
        self.stack = np.empty(dfs.STACK_SIZE, np.int64)
        self.stack[:2] = self.nodes = 0
        self.table = np.zeros(0, np.int64)

    def run(self, limit: int) -> int:
        old, self.table = self.table, np.zeros(2 * (limit * 3 // 2 + 2), np.int64)
        rehash(old, self.table)
        outcome = dfs.explore(self.layout, self.stack, self.table, limit)
        self.nodes = int(self.stack[dfs.NODES])
        return outcome

    def moves(self) -> list[int]:
        return self.stack[dfs.FRAME + dfs.MOVE : self.stack[dfs.TOP] : dfs.FRAME].tolist()


def decide(layout: Words, budget: int) -> Finding:
    loose = without_order(layout)
    orderless = layout[DRAW] == 1 and layout[TURNS] == UNLIMITED
    search = Search(loose if orderless else layout)
    forward = layout.copy()
    forward[TAKE_BACKS] = 0
    limit, spent, relax = 1000, 0, not orderless
    while True:
        limit = min(limit, budget)
        outcome = search.run(limit)
        if outcome == dfs.WON:
            return Finding(Verdict.WINNABLE, spent + search.nodes, search.moves())
        if outcome == dfs.LOST:
            return Finding(Verdict.UNWINNABLE, spent + search.nodes, [])
        if limit == budget:
            return Finding(Verdict.UNKNOWN, spent + search.nodes, [])
        if relax:
            relaxed = Search(loose)
            outcome = relaxed.run(limit)
            spent += relaxed.nodes
            relax = outcome != dfs.WON
            if outcome == dfs.LOST:
                return Finding(Verdict.UNWINNABLE, spent + search.nodes, [])
        sweep = run_beam(forward, 0, limit // 200)
        spent += sweep.nodes
        if sweep.moves:
            return Finding(Verdict.WINNABLE, spent + search.nodes, sweep.moves)
        limit *= 4

"""Running the beam search."""

from typing import NamedTuple

import numpy as np

from engine import KlondikePosition
from solver.klondike import beam
from solver.klondike.layout import INDEX
from solver.klondike.masks import Words

NO_BOUND = 10_000
WEIGHTS = np.array([24, 16, 8, 60], np.int64)


class Sweep(NamedTuple):
    moves: list[int] | None
    nodes: int
    exhaustive: bool


def seats_of(position: KlondikePosition) -> int:
    seats = 0
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        for under, card in zip(pile[hidden:], pile[hidden + 1 :], strict=False):
            seats |= 1 << (INDEX[card] ^ (INDEX[under] & 32))
    return seats


def run_beam(layout: Words, seats: int, width: int, bound: int = NO_BOUND) -> Sweep:
    room = width * beam.BROOD + 32
    layer, brood = np.empty((2, room * beam.NODE), np.int64)
    index, counts = np.empty(2 * room, np.int64), np.zeros(beam.SCORES, np.int64)
    steps, report = np.empty(width * beam.MAX_LAYERS, np.int64), np.zeros(4, np.int64)
    beam.sweep(layout, WEIGHTS, seats, bound, layer, brood, index, counts, steps, report)
    step, length, nodes, overflowed = report.tolist()
    if not length:
        return Sweep(None, nodes, not overflowed)
    moves = [step & 127]
    while step >> 7:
        step = int(steps[step >> 7])
        moves.append(step & 127)
    return Sweep(moves[::-1], nodes, not overflowed)

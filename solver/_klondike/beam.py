"""The search for short lines: breadth first, keeping the most promising states of each layer.

Each layer moves one card. Costs are real moves, with draws and shifts between twins. If no layer
overflows, the search has tried every line that could beat the bound.
"""

from typing import NamedTuple

import numpy as np

from engine import KlondikePosition
from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step, typed
from solver._klondike import nodes
from solver._klondike.costs import draws_for, seat
from solver._klondike.deadlock import is_deadlocked
from solver._klondike.detours import Detours, count_detours
from solver._klondike.layout import lay_out, seats_of
from solver._klondike.masks import CARDS, Words
from solver._klondike.moves import Moves, forced, single_moves
from solver._klondike.nodes import COST, MOVE_BITS, NODE, SCORE, SEATS, STEP, Scratch
from solver._klondike.promise import WEIGHTS, blend, describe, estimate
from solver._klondike.state import HOME, START, load, play, store

NO_BOUND = 10_000
WIDEST = 20_000
LAYERS = 160
_BROOD = 6  # Room for this many children for each node kept.

# The report: the bound, which falls with each win; the best win's last step; and so on.
_BOUND, _LAST_STEP, _NODES, _OVERFLOWED = range(4)


class Sweep(NamedTuple):
    moves: list[int]  # The shortest win found under the bound, if any.
    exhaustive: bool
    trail: Scratch  # The step that led to each node kept, layer by layer.


class Beam:
    """Sweeps of any width from one position that is not yet won."""

    def __init__(self, position: KlondikePosition, *, take_backs: bool) -> None:
        self.layout = lay_out(position, take_backs=take_backs)
        self.detours = count_detours(self.layout)
        self.weights = WEIGHTS[position.rules.key]
        self._seats = seats_of(position)

    def sweep(self, width: int, bound: int = NO_BOUND) -> Sweep:
        """Look for the shortest win, in fewer moves than the bound."""
        return self._run(self.weights, width, bound)

    def wander(self, width: int) -> Sweep:
        """Look for any win, keeping states only for being unlike each other."""
        return self._run(np.zeros_like(self.weights), width, NO_BOUND)

    def _run(self, weights: Words, width: int, bound: int) -> Sweep:
        room = width * _BROOD + nodes.BUCKETS
        layer, brood = np.empty((2, room * NODE), np.int64)
        layer[:NODE] = *self.layout[START:], self._seats, 0, 0, 0
        scratch, trail = np.empty(2 * room, np.int32), np.empty(width * LAYERS, np.int32)
        report = np.array([bound, 0, 0, 0], np.int64)
        _sweep(self.layout, weights, self.detours, layer, brood, scratch, trail, report)
        length, last_step, kept, overflowed = report.tolist()
        moves = follow(trail, last_step) if length < bound else []
        return Sweep(moves, not overflowed, trail[:kept])


def follow(trail: Scratch, last_step: int) -> list[int]:
    """The moves that end with this step."""
    steps = [last_step]
    while parent := steps[-1] >> MOVE_BITS:
        steps.append(trail.item(parent))
    return [each % (1 << MOVE_BITS) for each in reversed(steps)]


@flat_kernel
def _sweep(
    layout: Words,
    weights: Words,
    detours: Detours,
    layer: Words,
    brood: Words,
    scratch: Scratch,
    trail: Scratch,
    report: Words,
) -> None:
    size, width = typed(NODE), len(trail) // LAYERS
    while size and report[_NODES] + width <= len(trail):
        born = _breed(layout, layer, size, brood, scratch, report)
        for at in range(0, size, NODE):
            trail[report[_NODES]] = layer[at + STEP]
            report[_NODES] += 1
        blend(weights, load(layer, typed(0)), scratch)
        born = _score(layout, scratch, detours, brood, born, report[_BOUND])
        if born > width * NODE:
            nodes.sort(brood, born, layer, scratch)
            nodes.penalise_crowds(layer, born, scratch)
            nodes.sort(layer, born, brood, scratch)
        size = typed(0)
        for at in range(0, born, NODE):
            if size == width * NODE:
                report[_OVERFLOWED] = 1
                break
            if not is_deadlocked(layout, load(brood, at)):
                nodes.copy(brood, at, layer, size)
                size += NODE
    report[_OVERFLOWED] |= size > 0


@step
def _breed(
    layout: Words, layer: Words, size: int, brood: Words, index: Scratch, report: Words
) -> int:
    """Fill the brood with the layer's children, each at its lowest cost. Gives its size."""
    slots = min(len(index), 8 * size)
    for slot in range(slots):
        index[slot] = 0
    born = 0
    for at in range(0, size, NODE):
        state = load(layer, at)
        going = forced(layout, state)
        to_pile, to_home = Moves(0, going) if going else single_moves(layout, state)
        while to_pile | to_home:
            if to_home:
                move, to_home = lowest_bit(to_home) + HOME, to_home & (to_home - 1)
            else:
                move, to_pile = lowest_bit(to_pile), to_pile & (to_pile - 1)
            child = play(layout, state, move)
            seats, shifts = seat(state, layer[at + SEATS], move)
            cost = layer[at + COST] + 1 + shifts + draws_for(layout, state, move)
            last_step = (report[_NODES] + at // NODE) << MOVE_BITS | move
            if cost + popcount(CARDS & ~child.home) >= report[_BOUND]:
                continue
            if child.home == CARDS:
                report[_BOUND], report[_LAST_STEP] = cost, last_step
                continue
            slot = nodes.find(brood, index, slots, child, seats)
            if not index[slot] and born == len(brood):
                report[_OVERFLOWED] = 1
                continue
            if not index[slot]:
                born = index[slot] = born + NODE
            elif brood[index[slot] - NODE + COST] <= cost:
                continue
            to = index[slot] - NODE
            store(brood, to, child)
            brood[to + SEATS], brood[to + COST], brood[to + STEP] = seats, cost, last_step
    return born


@step
def _score(
    layout: Words, weights: Scratch, detours: Detours, brood: Words, size: int, bound: int
) -> int:
    """Score the nodes that could beat the bound, and drop the rest. Gives the new size."""
    kept = typed(0)
    for at in range(0, size, NODE):
        features = describe(layout, detours, load(brood, at), brood[at + COST])
        if features.least < bound:
            nodes.copy(brood, at, brood, kept)
            brood[kept + SCORE] = estimate(weights, features)
            kept += NODE
    return kept

"""The search for short lines: breadth first, keeping the most promising states of each layer.

Each layer moves one card. Costs are real moves, with draws and shifts between twins. If no layer
overflows, the search has tried every line that could beat the bound.
"""

from solver.bits import lowest_bit
from solver.jit import step
from solver.klondike.compiling import lean_kernel
from solver.klondike.costs import draws_for, estimate, least_moves, seat
from solver.klondike.masks import CARDS, KINGS, Words, first_missing
from solver.klondike.moves import forced, take_backs
from solver.klondike.state import (
    BASES,
    HOME,
    START,
    State,
    load,
    open_pairs,
    placeable,
    play,
    reachable,
    store,
)
from solver.klondike.table import scramble

# A node is a state, then these.
SEATS, COST, SCORE, STEP = 4, 5, 6, 7
NODE = 8
SCORES = 8192
MAX_LAYERS = 256
BROOD = 6  # Room for this many children for each node kept.

# The report: the winning line's last step and length, and how the search went.
LAST_STEP, LENGTH, NODES, OVERFLOWED = range(4)


@step
def _moves(layout: Words, state: State) -> tuple[int, int]:
    safe = forced(layout, state)
    if safe:
        return 0, safe & -safe
    uncovered = open_pairs(state)
    places, next_home = placeable(state, uncovered), first_missing(state.home)
    drawn = reachable(layout, state, places | next_home)
    movers = (state.up & state.dealt & ~(layout[BASES] & KINGS)) | take_backs(layout, state)
    return (movers | drawn) & places, ((state.up & uncovered) | drawn) & next_home


@step
def _slot(brood: Words, index: Words, state: State, seats: int) -> int:
    """Where the index has this node, or where it belongs."""
    mixed = scramble(state.up + seats * 5, state.home + state.dealt * 3 + state.clock * 8191)
    slot = mixed * len(index) >> 31
    while index[slot]:
        at = index[slot] - NODE
        if (
            brood[at + 1] == state.up
            and brood[at] == state.home
            and brood[at + 2] == state.dealt
            and brood[at + 3] == state.clock
            and brood[at + SEATS] == seats
        ):
            break
        slot = slot + 1 if slot + 1 < len(index) else 0
    return slot


@step
def _keep_best(brood: Words, size: int, width: int, counts: Words) -> tuple[int, int]:
    """Move the best nodes to the front. Gives their size, and the score that others must beat."""
    if size <= width * NODE:
        return size, SCORES
    low, high = SCORES, 0
    for at in range(0, size, NODE):
        score = brood[at + SCORE]
        counts[score] += 1
        low, high = min(low, score), max(high, score)
    cutoff, ties = low, width
    while counts[cutoff] < ties:
        ties -= counts[cutoff]
        cutoff += 1
    for score in range(low, high + 1):
        counts[score] = 0
    kept = 0
    for at in range(0, size, NODE):
        ties -= brood[at + SCORE] == cutoff
        if brood[at + SCORE] < cutoff + (ties >= 0):
            for word in range(NODE):
                brood[kept + word] = brood[at + word]
            kept += NODE
    return kept, cutoff


@lean_kernel
def sweep(
    layout: Words,
    weights: Words,
    seats: int,
    bound: int,
    layer: Words,
    brood: Words,
    index: Words,
    counts: Words,
    steps: Words,
    report: Words,
) -> None:
    """Look for a win in fewer moves than the bound. A step is its parent's number and a move."""
    width = len(steps) // MAX_LAYERS
    store(layer, 0, load(layout, START))
    layer[SEATS], layer[COST], layer[STEP] = seats, 0, 0
    size, used = NODE, 0
    while size and used + width <= len(steps):
        for slot in range(len(index)):
            index[slot] = 0
        born = 0
        for at in range(0, size, NODE):
            state = load(layer, at)
            steps[used] = layer[at + STEP]
            used += 1
            to_pile, to_home = _moves(layout, state)
            while to_pile | to_home:
                if to_home:
                    move = lowest_bit(to_home) + HOME
                    to_home &= to_home - 1
                else:
                    move = lowest_bit(to_pile)
                    to_pile &= to_pile - 1
                child = play(layout, state, move)
                seats, shifts = seat(state, layer[at + SEATS], move)
                cost = layer[at + COST] + 1 + shifts + draws_for(layout, state, move)
                least = cost + least_moves(layout, child)
                if least >= bound:
                    continue
                if child.home == CARDS:
                    bound = report[LENGTH] = cost
                    report[LAST_STEP] = (used - 1) << 7 | move
                    continue
                slot = _slot(brood, index, child, seats)
                if not index[slot]:
                    if born == len(brood):
                        report[OVERFLOWED] = 1
                        continue
                    born += NODE
                    index[slot] = born
                elif brood[index[slot] - NODE + COST] <= cost:
                    continue
                to = index[slot] - NODE
                store(brood, to, child)
                score = estimate(layout, weights, child, least)
                brood[to + SEATS], brood[to + COST] = seats, cost
                brood[to + SCORE] = max(0, min(score, SCORES - 1))
                brood[to + STEP] = (used - 1) << 7 | move
        size, _ = _keep_best(brood, born, width, counts)
        report[OVERFLOWED] |= size < born
        layer, brood = brood, layer
    report[OVERFLOWED] |= size > 0
    report[NODES] = used

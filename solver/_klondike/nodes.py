"""A layer of the beam search, as an array of nodes: merging, sorting and thinning them."""

import numpy as np
from numpy.typing import NDArray

from solver._jit import step, typed
from solver._klondike.masks import Words
from solver._klondike.state import State, load, off_table
from solver._klondike.table import scramble

Scratch = NDArray[np.int32]

# A node is a state, then these. A step is the parent's number in the trail, and a move.
SEATS, COST, SCORE, STEP = 4, 5, 6, 7
NODE = 8
MOVE_BITS = 7
BUCKETS = 256  # Scores are in eighths of a move, and those this far behind the best are ties.

# What a node loses by being the nth best with the same dealt cards, or with the same talon.
_SAME_PILES = np.rint(3 * np.log2(np.arange(1, 1025))).astype(np.int64)
_SAME_TALON = np.rint(5 * np.log2(np.arange(1, 1025))).astype(np.int64)


@step
def copy(source: Words, at: int, target: Words, to: int) -> None:
    for word in range(NODE):
        target[to + word] = source[at + word]


@step
def find(nodes: Words, index: Scratch, slots: int, state: State, seats: int) -> int:
    """The slot of the index that holds the end of this node, or the empty one where it belongs."""
    mixed = scramble(state.up + seats * 5, state.home + state.dealt * 3 + state.clock * 8191)
    slot = mixed * slots >> 31
    while index[slot]:
        at = index[slot] - NODE
        if load(nodes, at) == state and nodes[at + SEATS] == seats:
            break
        slot = slot + 1 if slot + 1 < slots else 0
    return slot


@step
def sort(source: Words, size: int, target: Words, starts: Scratch) -> None:
    """Copy the nodes, best first."""
    best = 1 << 62
    for at in range(0, size, NODE):
        best = min(best, source[at + SCORE])
    for bucket in range(BUCKETS):
        starts[bucket] = 0
    for at in range(0, size, NODE):
        source[at + SCORE] = min(source[at + SCORE] - best, BUCKETS - 1)
        starts[source[at + SCORE]] += NODE
    total = 0
    for bucket in range(BUCKETS):
        starts[bucket], total = total, total + starts[bucket]
    for at in range(0, size, NODE):
        copy(source, at, target, typed(starts[source[at + SCORE]]))
        starts[source[at + SCORE]] += NODE


@step
def penalise_crowds(nodes: Words, size: int, counts: Scratch) -> None:
    """Mark down sorted nodes that resemble better ones, lest one doomed idea fill the beam."""
    slots = min(len(counts), size // 2)
    for slot in range(slots):
        counts[slot] = 0
    for at in range(0, size, NODE):
        state = load(nodes, at)
        piles = scramble(state.dealt, typed(0)) * slots >> 31
        talon = scramble(off_table(state), typed(1)) * slots >> 31
        nodes[at + SCORE] += _SAME_PILES[counts[piles]] + _SAME_TALON[counts[talon]]
        counts[piles] = min(counts[piles] + 1, len(_SAME_PILES) - 1)
        counts[talon] = min(counts[talon] + 1, len(_SAME_TALON) - 1)

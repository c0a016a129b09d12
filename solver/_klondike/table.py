"""The states that a search has met: open addressing with exact keys, two words an entry."""

import numpy as np

from solver._bits import popcount
from solver._jit import step
from solver._klondike.masks import CARDS, Words
from solver._klondike.state import PASS, TALON, TURNS, UNLIMITED, State, draw_until, off_table

_IN_USE = 1 << 61


def new_table(states: int) -> Words:
    """A table that so many states fill to two thirds."""
    return np.zeros(2 * (states * 3 // 2 + 1), np.int64)


@step
def _spread(clock: int) -> int:
    """The clock, moved into the bits between suits."""
    return (clock & 0o7) << 13 | (clock & 0o70) << 26 | (clock & 0o700) << 39


@step
def _gather(word: int) -> int:
    return (word >> 13 & 0o7) | (word >> 26 & 0o70) | (word >> 39 & 0o700)


@step
def scramble(first: int, second: int) -> int:
    """A 31-bit hash of two words."""
    mixed = first * 0x2545_F491_4F6C_DD1D + second
    mixed = (mixed ^ (mixed >> 29)) * 0x5851_F42D_4C95_7F2D
    return (mixed >> 33) & 0x7FFF_FFFF


@step
def _slot(table: Words, first: int, second: int) -> int:
    return 2 * (scramble(first, second & CARDS) * len(table) >> 32)


@step
def _as_good(layout: Words, size: int, clock: int, other: int) -> bool:
    """Whether drawing leads from one clock to the other's waste, with no fewer turns left."""
    slack = PASS if layout[TURNS] == UNLIMITED else 0
    return draw_until(layout, size, clock, other & (PASS - 1)) <= other + slack


@step
def visit(table: Words, layout: Words, state: State) -> bool:
    """Record the state. False if it is known, or is only some draws on from one that is."""
    # Face-up dealt cards tell which cards are hidden, so one mask serves for those and home.
    first, second = state.up | _IN_USE, state.home | state.dealt
    size = popcount(off_table(state) & layout[TALON])
    at = _slot(table, first, second)
    while table[at]:
        if table[at] == first and table[at + 1] & CARDS == second:
            known = _gather(table[at + 1])
            if _as_good(layout, size, known, state.clock):
                return False
            if _as_good(layout, size, state.clock, known):
                break
        at = at + 2 if at + 2 < len(table) else 0
    table[at], table[at + 1] = first, second | _spread(state.clock)
    return True


@step
def rehash(old: Words, new: Words) -> None:
    for source in range(0, len(old), 2):
        if old[source]:
            at = _slot(new, old[source], old[source + 1])
            while new[at]:
                at = at + 2 if at + 2 < len(new) else 0
            new[at], new[at + 1] = old[source], old[source + 1]

"""The states that a search has met: open addressing with exact keys, two words an entry."""

from solver.bits import popcount
from solver.jit import step
from solver.klondike.compiling import lean_kernel
from solver.klondike.masks import CARDS, Words
from solver.klondike.state import DRAW, PASS, TALON, TURNS, UNLIMITED, State, off_table

_IN_USE = 1 << 61


@step
def spread(number: int) -> int:
    """A number under 512, moved into the bits between suits. Order is kept."""
    return (number & 0o7) << 13 | (number & 0o70) << 26 | (number & 0o700) << 39


@step
def scramble(first: int, second: int) -> int:
    """A 31-bit hash of two words."""
    mixed = first * 0x2545_F491_4F6C_DD1D + second
    mixed = (mixed ^ (mixed >> 29)) * 0x5851_F42D_4C95_7F2D
    return (mixed >> 33) & 0x7FFF_FFFF


@step
def _find(table: Words, first: int, second: int) -> int:
    """Where the key is, or where it belongs."""
    size = len(table)
    at = 2 * (scramble(first, second & CARDS) * size >> 32)
    while table[at] and (table[at] != first or (table[at + 1] ^ second) & CARDS):
        at = at + 2 if at + 2 < size else 0
    return at


@step
def visit(table: Words, layout: Words, state: State) -> bool:
    """Record the state. False if it, or the same with more of the talon ahead, is known."""
    phase, lateness = 0, state.clock
    if layout[DRAW] == 3:
        phase = state.clock & (PASS - 1)
        lateness -= phase
        in_step = phase % 3 == 0 or phase == popcount(off_table(state) & layout[TALON])
        if in_step and layout[TURNS] == UNLIMITED:
            phase = 0
    # Face-up dealt cards tell which cards are hidden, so one mask serves for those and home.
    first = state.up | spread(phase) | _IN_USE
    second = state.home | state.dealt | spread(lateness)
    at = _find(table, first, second)
    if table[at] and table[at + 1] <= second:
        return False
    table[at], table[at + 1] = first, second
    return True


@lean_kernel
def rehash(old: Words, new: Words) -> None:
    for at in range(0, len(old), 2):
        if old[at]:
            to = _find(new, old[at], old[at + 1])
            new[to], new[to + 1] = old[at], old[at + 1]

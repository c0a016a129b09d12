"""What a move costs a player, and how many moves a state still needs."""

from solver._bits import popcount
from solver._jit import step
from solver._klondike.masks import CARDS, KINGS, Words, children, pairs, parents, twins
from solver._klondike.state import (
    DRAW,
    HOME,
    PASS,
    TALON,
    State,
    clock_at,
    off_table,
)


@step
def _draws(layout: Words, cards: int) -> int:
    return cards if layout[DRAW] == 1 else (cards + 2) // 3


@step
def draws_for(layout: Words, state: State, move: int) -> int:
    card = move & (HOME - 1)
    talon = off_table(state) & layout[TALON]
    if not talon >> card & 1:
        return 0
    waste = state.clock & (PASS - 1)
    later = clock_at(layout, talon, waste, card)
    if later < PASS:
        return _draws(layout, later - waste)
    return _draws(layout, popcount(talon) - waste) + 1 + _draws(layout, later - PASS)


@step
def seat(state: State, seats: int, move: int) -> tuple[int, int]:
    """Which twin each card lies on after the move, and whether a run must first shift.

    A pair's seats name the child that has, or would have, the parent in the lower 32 bits. A pair
    without a bit has no children, or could have seated them either way.
    """
    bit = 1 << (move & (HOME - 1))
    built = state.up & ~state.dealt
    if not move & HOME:
        under = parents(bit) & state.up
        if bit & KINGS or built & twins(bit) or popcount(under) == 2:
            return seats, 0
        return seats | (twins(bit) if under >> 32 else bit), 0
    if built & bit and not built & twins(bit):
        seats &= ~pairs(bit)
    child = children(bit) & built
    if not child:
        return seats, 0
    needed = child if bit >> 32 else twins(child)
    return seats & ~twins(needed) | needed, popcount(seats & twins(needed))


@step
def least_moves(layout: Words, state: State, detours: int, waste_blockers: int) -> int:
    """Every card goes home, every stock card is drawn, and some cards must move aside first.

    A waste card over a lower one of its suit moves aside, or is drawn again after a turn.
    """
    stock = popcount(off_table(state)) - (state.clock & (PASS - 1))
    blockers = popcount(waste_blockers)
    in_the_way = min(blockers, 1 + _draws(layout, blockers))
    return popcount(CARDS & ~state.home) + _draws(layout, stock) + detours + in_the_way

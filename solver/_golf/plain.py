"""The exact chance that the plain player wins: any fitting card at random, else a draw."""

import numpy as np

from solver._bits import lowest_bit, popcount
from solver._golf.places import fitting_places, height_of
from solver._golf.table import COLUMNS, HEIGHTS, PLACES, Bytes, Words
from solver._jit import kernel, step, typed

# A state is the places of the free cards, then the pile's rank, then the draws made.
_FREE = (1 << PLACES) - 1
_DRAWS_SHIFT = PLACES + 4
_CLEARED = sum(1 << column * HEIGHTS for column in range(COLUMNS))
_MIX = 0x2545F4914F6CDD1D


@step
def _slot_for(state: int, states: Words, slots: Words, count: int) -> int:
    """Where a layer of ``count`` states holds this one, or ``count`` if it is new."""
    last = len(slots) - 1
    at = (state * _MIX >> 40) & last
    while slots[at] >= 0 and states[slots[at]] != state:
        at = (at + 1) & last
    if slots[at] < 0:
        slots[at], states[count] = count, state
    return int(slots[at])


@kernel
def plain_chance(table: Bytes, deck: Bytes, wrap: bool) -> float:
    """Carries the chance of each state forward a move at a time, merging equal states."""
    fits = fitting_places(table, wrap)
    states, chances = np.empty(1, np.int64), np.empty(1, np.float64)
    states[0], chances[0] = np.int64(deck[0]) << PLACES, 1.0
    for column in range(COLUMNS):
        states[0] |= 1 << (column * HEIGHTS + height_of(table, column))
    count, won = 1, 0.0
    while count:
        room = 0
        for index in range(count):
            room += max(1, popcount(states[index] & fits[states[index] >> PLACES & 15]))
        size = 16
        while size < 2 * room:
            size *= 2
        slots = np.empty(size, np.int64)
        for at in range(size):
            slots[at] = -1
        next_states, next_chances = np.empty(room, np.int64), np.empty(room, np.float64)
        next_count = typed(0)
        for index in range(count):
            free, draws = states[index] & _FREE, states[index] >> _DRAWS_SHIFT
            if free == _CLEARED:
                won += chances[index]
                continue
            plays = free & fits[states[index] >> PLACES & 15]
            choices = popcount(plays) if plays else int(draws + 1 < len(deck))
            for _ in range(choices):
                if plays:
                    place = lowest_bit(plays)
                    plays &= plays - 1
                    after = free - (1 << place - 1) | (draws << 4 | table[place]) << PLACES
                else:
                    after = free | ((draws + 1) << 4 | deck[draws + 1]) << PLACES
                slot = _slot_for(after, next_states, slots, next_count)
                if slot == next_count:
                    next_chances[slot] = 0.0
                    next_count += 1
                next_chances[slot] += chances[index] / choices
        states, chances, count = next_states, next_chances, next_count
    return min(won, 1.0)

"""Sets of places on the table, for kernels."""

import numpy as np

from solver._golf.table import HEIGHTS, NO_CARD, PLACES, RANK_COUNT, Bytes, Words
from solver._jit import step

ALL_RANKS = (1 << RANK_COUNT) - 1


@step
def neighbours(rank: int, wrap: bool) -> int:
    """The set of ranks that join this one."""
    bit = 1 << rank
    joined = bit << 1 | bit >> 1
    if wrap:
        joined |= bit << (RANK_COUNT - 1) | bit >> (RANK_COUNT - 1)
    return joined & ALL_RANKS


@step
def fitting_places(table: Bytes, wrap: bool) -> Words:
    """For each rank on the pile, the places whose cards go on it."""
    fits = np.empty(RANK_COUNT, np.int64)
    for rank in range(RANK_COUNT):
        joined, places = neighbours(rank, wrap), 0
        for place in range(PLACES):
            places |= (joined >> table[place] & 1) << place
        fits[rank] = places
    return fits


@step
def height_of(table: Bytes, column: int) -> int:
    height = 0
    for place in range(column * HEIGHTS, (column + 1) * HEIGHTS):
        height += table[place] != NO_CARD
    return height

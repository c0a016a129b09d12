"""Counts that rule positions out before a draw.

Every table card needs a card of its own to land on. So for any set of ranks, the table's cards
in the set cannot outnumber their neighbours on the table and in the deck. The sets that matter
are runs of every other rank, and a search watches the seven with the least to spare.

An eighth count is the cards left, which a quick search limits. The eight are the bytes of one
integer, and each is a sum over the columns: a part from the cell and a part from the bit.
"""

import numpy as np

from solver._golf.grid import WORD_BITS, sum_by_cell
from solver._golf.places import neighbours
from solver._golf.table import HEIGHTS, NO_CARD, PLACES, RANK_COUNT, Bytes, Words
from solver._jit import step

RANK_SETS = 7
CARDS_LEFT = RANK_SETS  # The last byte.
COUNTS = RANK_SETS + 1
ZERO = 64  # Added to a count's byte, so that it never borrows from the next.
ROOM = 2 * ZERO
ALL_ZERO = sum(ZERO << 8 * count for count in range(COUNTS))


@step
def weigh_ranks(table: Bytes, deck: Bytes, wrap: bool, demand: Words, supply: Words) -> None:
    """For a card of each rank, what it adds to the counts on the table, and lifts them by."""
    on_table, in_play = np.empty(NO_CARD + 1, np.int64), np.empty(NO_CARD + 1, np.int64)
    for rank in range(NO_CARD + 1):
        on_table[rank] = in_play[rank] = supply[rank] = 0
        demand[rank] = 1 << 8 * CARDS_LEFT
    for rank in table:
        on_table[rank] += 1
        in_play[rank] += 1
    for rank in deck:
        in_play[rank] += 1

    # Each choice is what its set has to spare, over its ranks, over their neighbours.
    chosen = np.empty(RANK_SETS, np.int64)
    for count in range(RANK_SETS):
        chosen[count] = ROOM << 32
    for first in range(RANK_COUNT):
        ranks = landings = 0
        for last in range(first, first + RANK_COUNT - 1 if wrap else RANK_COUNT, 2):
            ranks |= 1 << last % RANK_COUNT
            landings |= neighbours(last % RANK_COUNT, wrap)
            spare = 0
            for rank in range(RANK_COUNT):
                spare += (landings >> rank & 1) * in_play[rank]
                spare -= (ranks >> rank & 1) * on_table[rank]
            choice = spare << 32 | ranks << 16 | landings
            for count in range(RANK_SETS):
                if choice < chosen[count]:
                    choice, chosen[count] = chosen[count], choice

    for count in range(RANK_SETS):
        for rank in range(RANK_COUNT):
            lands = chosen[count] >> rank & 1
            supply[rank] += lands << 8 * count
            demand[rank] += (chosen[count] >> 16 + rank & 1) - lands << 8 * count


@step
def count_table(table: Bytes, demand: Words, by_place: Words, counts: Words, within: Words) -> None:
    """Fills in each cell's part of the counts, and the bits within each limit on their part."""
    for place in range(PLACES):
        by_place[place] = by_place[place - 1] + demand[table[place]] if place % HEIGHTS else 0
    counts[0] = 0
    sum_by_cell(table, by_place, counts)
    for count in range(COUNTS):
        for limit in range(ROOM):
            within[count, limit] = 0
        for bit in range(WORD_BITS):
            part = ALL_ZERO + by_place[bit % HEIGHTS] + by_place[HEIGHTS + bit // HEIGHTS]
            within[count, part >> 8 * count & ROOM - 1] |= 1 << bit
        for limit in range(1, ROOM):
            within[count, limit] |= within[count, limit - 1]

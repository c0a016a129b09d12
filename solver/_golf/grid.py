"""How the search numbers positions, so that it can move 36 of them at a time.

The heights of the last five columns number a *cell*. Those of the first two number a bit in a
*word*. A play from the last five carries a word to a lower cell, and a play from the first two
masks and shifts it in place. The cleared table is bit 0 of cell 0.
"""

import numpy as np

from solver._golf.places import height_of
from solver._golf.table import COLUMNS, HEIGHTS, PLACES, RANK_COUNT, Bytes, Words
from solver._jit import step

WORD_COLUMNS = 2
WORD_BITS = HEIGHTS**WORD_COLUMNS
MOST_CELLS = HEIGHTS ** (COLUMNS - WORD_COLUMNS)

# What the play of each place's card does: the bits that have it free, and where they go.
MASK, SHIFT, STRIDE = range(3)

# What a search keeps for each cell. All of it is zero between searches.
LIVE = 0  # The word of positions worth drawing from.
DUE = 1  # The ranks with arrivals.
LAST_RECORD = 2
SEEN = 4  # By rank, every other entry: the word of positions already expanded,
ARRIVED = 5  # and the word of those that are waiting.
_CELL_SIZE = 32

# The log has a record for each word expanded: the word under its draws and pile rank, and
# its cell under the number of that cell's previous record. Record 0 is never used.
RANK_BITS = 4
CELL_BITS = 13
_MOST_RECORDS = MOST_CELLS * WORD_BITS * RANK_COUNT + 1

_LONGEST_LINE = 51
_WHOLE_WORD = (1 << WORD_BITS) - 1
_FIRST_OF_EACH_SIX = sum(1 << HEIGHTS * height for height in range(HEIGHTS))
_WORD_PLACES = (1 << WORD_COLUMNS * HEIGHTS) - 1


def new_workspace() -> tuple[Words, Words, Words]:
    """The cells, the log and the line, for one search at a time. Little of the log is touched."""
    return (
        np.zeros((MOST_CELLS, _CELL_SIZE), np.int64),
        np.empty((_MOST_RECORDS, 2), np.int64),
        np.empty(_LONGEST_LINE, np.int64),
    )


@step
def lay_out(table: Bytes, plays: Words) -> tuple[int, int]:
    """Fills in ``plays``, and returns the starting position's cell and bit."""
    cells, bit = 1, 0
    for column in range(COLUMNS):
        for height in range(HEIGHTS):
            if column == 0:
                mask, shift, stride = _FIRST_OF_EACH_SIX << height, 1, 0
            elif column == 1:
                mask, shift, stride = (1 << HEIGHTS) - 1 << height * HEIGHTS, HEIGHTS, 0
            else:
                mask, shift, stride = _WHOLE_WORD, 0, cells
            place = column * HEIGHTS + height
            plays[place, MASK], plays[place, SHIFT], plays[place, STRIDE] = mask, shift, stride
        bit += height_of(table, column) * shift
        cells += height_of(table, column) * stride
    return cells - 1, bit


@step
def sum_by_cell(table: Bytes, by_place: Words, sums: Words) -> None:
    """Adds to ``sums[0]``, for each cell, a value for the height of each of its columns."""
    count = 1
    for column in range(WORD_COLUMNS, COLUMNS):
        for height in range(height_of(table, column), -1, -1):
            value = by_place[column * HEIGHTS + height]
            for cell in range(count):
                sums[np.uint64(height * count + cell)] = sums[cell] + value
        count *= height_of(table, column) + 1


@step
def free_places(table: Bytes, by_place: Words, free: Words) -> None:
    """For each cell, the places that are free in any of its positions. Overwrites ``by_place``."""
    for place in range(PLACES):
        by_place[place] = 1 << place
    free[0] = _WORD_PLACES
    sum_by_cell(table, by_place, free)

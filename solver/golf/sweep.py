"""Golf's exact search: every position that can be reached, one deck card at a time.

A position is seven heights and the pile's rank. The player may always draw, so of two ways to
reach one, the way with fewer draws is at least as good, and it is expanded only once.

Positions move 36 at a time. The heights of the last five columns number a *cell*, and those of
the first two number a bit in the cell's word. A play from the last five carries the word to a
lower cell; a play from the first two masks and shifts it in place.
"""

import numpy as np

from solver.bits import lowest_bit
from solver.golf.places import fitting_places, height_of, neighbours
from solver.golf.table import COLUMNS, HEIGHTS, PLACES, RANK_COUNT, Bytes, Words
from solver.jit import kernel, step

DRAWN = 0  # In a line, a draw. Any other entry is the place of the card played.
LOST = -1
EXHAUSTIVE = PLACES  # A slack that leaves no position out.

_WORD_COLUMNS = 2
_WORD_BITS = HEIGHTS**_WORD_COLUMNS
_WORD = (1 << _WORD_BITS) - 1
_WORD_PLACES = (1 << _WORD_COLUMNS * HEIGHTS) - 1
_ALL_RANKS = (1 << RANK_COUNT) - 1
MOST_CELLS = HEIGHTS ** (COLUMNS - _WORD_COLUMNS)
MOST_RECORDS = MOST_CELLS * _WORD_BITS * RANK_COUNT + 1


def new_workspace() -> tuple[Words, ...]:
    """Memory for one search at a time. Little of the log is ever touched."""
    return (
        np.empty((MOST_CELLS, RANK_COUNT, 2), np.int64),
        np.empty((MOST_CELLS, 4), np.int64),
        np.empty((MOST_RECORDS, 2), np.int64),
        np.empty(64, np.int64),
    )


@kernel
def sweep(
    table: Bytes, deck: Bytes, wrap: bool, words: Words, cells: Words, log: Words, line: Words
) -> tuple[int, int]:
    fits = fitting_places(table, wrap)
    moves = np.empty((PLACES, 4), np.int64)
    count, start_bit = 1, 0
    cells[0, 0] = _WORD_PLACES
    for column in range(COLUMNS):
        height = height_of(table, column)
        for level in range(HEIGHTS):
            place = column * HEIGHTS + level
            if column == 0:
                mask, shift, stride = 0o010101010101 << level, 1, 0
            elif column == 1:
                mask, shift, stride = 63 << level * HEIGHTS, HEIGHTS, 0
            else:
                mask, shift, stride = _WORD, 0, count
            moves[place, 0], moves[place, 1], moves[place, 2] = mask, shift, stride
        if column < _WORD_COLUMNS:
            start_bit += height * moves[column * HEIGHTS, 1]
        else:
            for level in range(height, -1, -1):
                for cell in range(count):
                    cells[level * count + cell, 0] = cells[cell, 0] | 1 << column * HEIGHTS + level
            count *= height + 1
    for cell in range(count):
        cells[cell, 1] = cells[cell, 2] = cells[cell, 3] = 0
        for rank in range(RANK_COUNT):
            words[cell, rank, 0] = words[cell, rank, 1] = 0
    cells[count - 1, 1] = 1 << start_bit
    records = 1
    for draws in range(len(deck)):
        for cell in range(count - 1, -1, -1):
            if cells[cell, 1]:
                words[cell, deck[draws], 1] |= cells[cell, 1]
                cells[cell, 2] |= 1 << deck[draws]
            while cells[cell, 2]:
                rank = lowest_bit(cells[cell, 2])
                cells[cell, 2] &= cells[cell, 2] - 1
                word = words[cell, rank, 1] & ~words[cell, rank, 0]
                if not word:
                    continue
                words[cell, rank, 0] |= word
                cells[cell, 1] |= word
                log[records, 0] = word | (draws << 4 | rank) << _WORD_BITS
                log[records, 1] = cells[cell, 3]
                cells[cell, 3] = records
                records += 1
                plays = cells[cell, 0] & fits[rank]
                while plays:
                    place = lowest_bit(plays)
                    plays &= plays - 1
                    moved = (word & moves[place, 0]) >> moves[place, 1]
                    target = cell - moves[place, 2]
                    words[target, table[place], 1] |= moved
                    cells[target, 2] |= (moved != 0) << table[place]
        if cells[0, 1] & 1:
            return _trace(table, wrap, moves, cells, log, line, count - 1, start_bit), records
    return LOST, records


@step
def _earliest(cells: Words, log: Words, cell: int, bit: int, ranks: int) -> int:
    found, record = 1 << 20, cells[cell, 3]
    while record:
        tag = log[record, 0] >> _WORD_BITS
        if log[record, 0] >> bit & ranks >> (tag & 15) & 1:
            found = tag
        record = log[record, 1]
    return found


@step
def _trace(
    table: Bytes,
    wrap: bool,
    moves: Words,
    cells: Words,
    log: Words,
    line: Words,
    start_cell: int,
    start_bit: int,
) -> int:
    cell = bit = length = 0
    tag = _earliest(cells, log, cell, bit, _ALL_RANKS)
    while cell != start_cell or bit != start_bit:
        draws, rank, played = tag >> 4, tag & 15, DRAWN
        for place in range(1, PLACES):
            if (
                table[place] == rank
                and cells[cell, 0] >> place - 1 & moves[place - 1, 0] >> bit & 1
            ):
                before = _earliest(
                    cells,
                    log,
                    cell + moves[place, 2],
                    bit + moves[place, 1],
                    neighbours(rank, wrap),
                )
                if before >> 4 == draws:
                    played, tag = place, before
                    break
        if played:
            cell, bit = cell + moves[played, 2], bit + moves[played, 1]
            line[length] = played
            length += 1
        else:
            tag = _earliest(cells, log, cell, bit, _ALL_RANKS)
            for _ in range(draws - (tag >> 4)):
                line[length] = DRAWN
                length += 1
    for _ in range(tag >> 4):
        line[length] = DRAWN
        length += 1
    return length

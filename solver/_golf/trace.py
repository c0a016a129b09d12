"""Reading a winning line back out of the search's log."""

from solver._golf.grid import CELL_BITS, LAST_RECORD, MASK, RANK_BITS, SHIFT, STRIDE, WORD_BITS
from solver._golf.places import ALL_RANKS, neighbours
from solver._golf.table import PLACES, Bytes, Words
from solver._jit import step, typed

DRAWN = 0  # In a line, a draw. Any other entry is the place of the card played.

_RANK = (1 << RANK_BITS) - 1
_NEVER = 1 << 20


@step
def _earliest(cells: Words, log: Words, cell: int, bit: int, ranks: int) -> int:
    """The draws, over the rank, with which this table first lay under one of these ranks."""
    found, record = _NEVER, cells[cell, LAST_RECORD]
    while record:
        when = log[record, 0] >> WORD_BITS
        if log[record, 0] >> bit & ranks >> (when & _RANK) & 1:
            found = when
        record = log[record, 1] >> CELL_BITS
    return found


@step
def trace(
    table: Bytes, wrap: bool, plays: Words, free: Words, cells: Words, log: Words, line: Words
) -> int:
    """Writes the line from its last move to its first, and returns its length."""
    cell = bit = length = typed(0)
    when = _earliest(cells, log, cell, bit, typed(ALL_RANKS))
    while True:
        draws, rank, played = when >> RANK_BITS, when & _RANK, DRAWN
        for place in range(1, PLACES):
            uncovered = free[cell] >> place - 1 & plays[place - 1, MASK] >> bit & 1
            if uncovered and table[place] == rank:
                back_cell, back_bit = cell + plays[place, STRIDE], bit + plays[place, SHIFT]
                before = _earliest(cells, log, back_cell, back_bit, neighbours(rank, wrap))
                if before >> RANK_BITS == draws:
                    played, when, cell, bit = place, before, back_cell, back_bit
                    break
        if played != DRAWN:
            line[length] = played
            length += 1
        elif draws == 0:
            return length
        else:
            when = _earliest(cells, log, cell, bit, typed(ALL_RANKS))
            for _ in range(draws - (when >> RANK_BITS)):
                line[length] = DRAWN
                length += 1

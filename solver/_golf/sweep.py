"""Golf's search: every position that can be reached, one deck card at a time.

A position is seven heights and the pile's rank. The player may always draw, so of two ways to
reach one, the way with fewer draws is at least as good, and it is expanded only once. The first
deck card on which the table clears therefore gives a shortest line.
"""

import numpy as np

from solver._bits import highest_bit, lowest_bit
from solver._golf.bounds import (
    ALL_ZERO,
    CARDS_LEFT,
    COUNTS,
    RANK_SETS,
    ROOM,
    ZERO,
    count_table,
    weigh_ranks,
)
from solver._golf.grid import (
    ARRIVED,
    CELL_BITS,
    DUE,
    LAST_RECORD,
    LIVE,
    MASK,
    RANK_BITS,
    SEEN,
    SHIFT,
    STRIDE,
    WORD_BITS,
    free_places,
    lay_out,
)
from solver._golf.places import fitting_places
from solver._golf.table import NO_CARD, PLACES, Bytes, Words
from solver._golf.trace import trace
from solver._jit import kernel, step, typed

NO_LINE, OUT_OF_NODES = -1, -2
EXHAUSTIVE = PLACES  # A slack that leaves no position out.

# Numba checks every signed index in case it counts from the end.
_at = np.uint64


@kernel
def sweep(
    table: Bytes,
    deck: Bytes,
    wrap: bool,
    slack: int,
    nodes: int,
    cells: Words,
    log: Words,
    line: Words,
) -> tuple[int, int]:
    """The length of the line written, or why there is none, and how many words were expanded.

    It draws only from positions within ``slack`` cards of the emptiest table so far.
    """
    fits, plays = fitting_places(table, wrap), np.empty((PLACES, 3), np.int64)
    start, start_bit = lay_out(table, plays)
    by_place, free = np.empty(PLACES, np.int64), np.empty(start + 1, np.int64)
    free_places(table, by_place, free)
    demand, supply = np.empty(NO_CARD + 1, np.int64), np.empty(NO_CARD + 1, np.int64)
    weigh_ranks(table, deck, wrap, demand, supply)
    counts, within = np.empty(start + 1, np.int64), np.empty((COUNTS, ROOM), np.int64)
    count_table(table, demand, by_place, counts, within)
    limits = typed(ALL_ZERO)
    for rank in deck:
        limits += supply[rank]

    busy = np.empty((start >> 6) + 1, np.int64)  # A bit for each cell that has work.
    for group in range(len(busy)):
        busy[group] = 0
    busy[start >> 6], cells[start, LIVE] = 1 << (start & 63), 1 << start_bit
    records, length = typed(1), NO_LINE
    for draws in range(len(deck)):
        if records > nodes:
            length = OUT_OF_NODES
            break
        _prune(cells, busy, counts, within, limits, slack)
        records = _expand(table, fits, plays, free, cells, busy, log, records, draws, deck[draws])
        limits -= supply[deck[draws]]
        if cells[0, LIVE] & 1:
            length = trace(table, wrap, plays, free, cells, log, line)
            break
    cells[start, LIVE] = 0
    _wipe(cells, log, records)
    return length, records - 1


@step
def _prune(
    cells: Words, busy: Words, counts: Words, within: Words, limits: int, slack: int
) -> None:
    """Drop the positions that the counts refute, and then those that trail by over ``slack``."""
    fewest = PLACES
    for group in range(len(busy)):
        rest = busy[group]
        while rest:
            cell = _at(group << 6 | lowest_bit(rest))
            room, live = limits - counts[cell], cells[cell, LIVE]
            for count in range(RANK_SETS):
                live &= within[count, room >> 8 * count & ROOM - 1]
            cells[cell, LIVE] = live
            busy[group] ^= (rest & -rest) * (live == 0)
            rest &= rest - 1
            while live & within[CARDS_LEFT, (room >> 8 * CARDS_LEFT) + fewest - 1 & ROOM - 1]:
                fewest -= 1
    for group in range(len(busy) if slack < EXHAUSTIVE else 0):
        rest = busy[group]
        while rest:
            cell = _at(group << 6 | lowest_bit(rest))
            room = (limits - counts[cell] >> 8 * CARDS_LEFT) + fewest + slack
            cells[cell, LIVE] &= within[CARDS_LEFT, min(room, ZERO + PLACES)]
            busy[group] ^= (rest & -rest) * (cells[cell, LIVE] == 0)
            rest &= rest - 1


@step
def _expand(
    table: Bytes,
    fits: Words,
    plays: Words,
    free: Words,
    cells: Words,
    busy: Words,
    log: Words,
    records: int,
    draws: int,
    drawn: int,
) -> int:
    """Play every chain from one deck card. Plays lead to lower cells, so one pass down will do."""
    for group in range(len(busy) - 1, -1, -1):
        done = 0
        while busy[group] != done:
            highest = highest_bit(busy[group] ^ done)
            done |= 1 << highest
            cell = _at(group << 6 | highest)
            cells[cell, _at(ARRIVED + 2 * drawn)] |= cells[cell, LIVE]
            cells[cell, DUE] |= 1 << drawn
            while cells[cell, DUE]:
                rank = lowest_bit(cells[cell, DUE])
                cells[cell, DUE] &= cells[cell, DUE] - 1
                word = cells[cell, _at(ARRIVED + 2 * rank)] & ~cells[cell, _at(SEEN + 2 * rank)]
                if not word:
                    continue
                cells[cell, _at(SEEN + 2 * rank)] |= word
                cells[cell, LIVE] |= word
                log[_at(records), 0] = (draws << RANK_BITS | rank) << WORD_BITS | word
                log[_at(records), 1] = cells[cell, LAST_RECORD] << CELL_BITS | np.int64(cell)
                cells[cell, LAST_RECORD] = records
                records += 1
                playable = free[cell] & fits[rank]
                while playable:
                    place = lowest_bit(playable)
                    playable &= playable - 1
                    moved = (word & plays[place, MASK]) >> plays[place, SHIFT]
                    target = np.int64(cell) - plays[place, STRIDE]
                    arrived = _at(ARRIVED + 2 * table[place])
                    cells[_at(target), arrived] |= moved
                    cells[_at(target), DUE] |= (moved != 0) << table[place]
                    busy[_at(target >> 6)] |= 1 << (target & 63)
    return records


@step
def _wipe(cells: Words, log: Words, records: int) -> None:
    """Zero only what the search wrote: most searches touch few of the cells."""
    for record in range(1, records):
        cell = log[record, 1] & (1 << CELL_BITS) - 1
        rank = log[record, 0] >> WORD_BITS & (1 << RANK_BITS) - 1
        cells[cell, SEEN + 2 * rank] = cells[cell, ARRIVED + 2 * rank] = 0
        cells[cell, LIVE] = cells[cell, LAST_RECORD] = 0

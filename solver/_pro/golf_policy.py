"""Golf's quick policy: play the chain after which the network sees the best chance, and draw.

Heights are four bits a column, and counts of cards four bits a rank. A stop is where a chain may
end: the heights, then the pile's rank, then the number of the stop before it.
"""

from math import exp

from solver._bits import popcount
from solver._jit import flat_kernel, step, typed
from solver._pro.network import Floats, Words, score
from solver._pro.worlds import LIST_ONLY, imagine

COLUMNS, RANKS = 7, 13
# A table is an array with these parts. The first have an entry for each height of each column.
TOP_RANK = 0  # NO_RANK for an empty column.
COUNTS = 56
LOOKS = 112  # Three features of the column, in three such parts.
FITS = 280  # For each rank, a bit for each that plays on it.
HEIGHTS, DECK_SIZE, WRAP = range(296, 299)
CARDS = 299  # The pile's card, then the deck. A card is four times its rank from 0, plus its suit.
REALLY = CARDS + 17  # What each card is in the world being played.
TABLE_SIZE = REALLY + 52

NO_RANK = 13
RANK_SHIFT, BEFORE_SHIFT = 28, 32
ALL_HEIGHTS = (1 << RANK_SHIFT) - 1
MOST_OPTIONS = 200

FEATURES = 3 * COLUMNS + 3 * RANKS + 2
COLUMN_ROWS = 1736
_RANK_ROWS = 400
_TOTAL_ROWS = COLUMN_ROWS + RANKS * _RANK_ROWS
ROWS = _TOTAL_ROWS + 17 * 44 + 1
_SURE = 30.0


@step
def survey(table: Words) -> None:
    """Fill in each column's counts and features from its ranks."""
    for column in range(COLUMNS):
        top = second = third = fourth = NO_RANK
        counts = runs = 0
        for place in range(8 * column, 8 * column + 6):
            top, second, third, fourth = table[TOP_RANK + place], top, second, third
            counts += (top != NO_RANK) << 4 * top
            runs = runs << 1 | table[FITS + top] >> second & 1
            table[COUNTS + place] = counts
            table[LOOKS + place] = ((place & 7) * 16 + runs) * 14 + second
            table[LOOKS + 56 + place] = 1344 + top * 14 + second
            table[LOOKS + 112 + place] = 1540 + third * 14 + fourth


@step
def _beside(table: Words, counts: int) -> tuple[int, int]:
    """For each rank, the count of the one below it, and of the one above."""
    return counts << 4 | (counts >> 48) * table[WRAP], counts >> 4 | (counts & 15) * table[
        WRAP
    ] << 48


@step
def _describe(table: Words, heights: int, deck: int, draws: int, rows: Words, at: int) -> None:
    held = free = second = cards = 0
    for column in range(COLUMNS):
        height = heights >> 4 * column & 15
        place = 8 * column + height
        held += table[COUNTS + place]
        free += (height > 0) << 4 * table[TOP_RANK + place]
        second += (height > 1) << 4 * table[TOP_RANK + max(place - 1, 0)]
        cards += height
        for look in range(3):
            rows[at + 3 * column + look] = table[LOOKS + 56 * look + place]
    below, above = _beside(table, held + deck)
    deck_below, deck_above = _beside(table, deck)
    free_below, free_above = _beside(table, free)
    at += 3 * COLUMNS
    for rank in range(RANKS):
        shift, first = 4 * rank, COLUMN_ROWS + rank * _RANK_ROWS
        count, bare = held >> shift & 15, free >> shift & 15
        starts = min(deck_below + deck_above >> shift & 15, 4)
        links = (free_below >> shift & 15 != 0) + (free_above >> shift & 15 != 0)
        rows[at] = first + count * 25 + (deck >> shift & 15) * 5 + (second >> shift & 15)
        rows[at + 1] = first + 125 + count * 25 + (below >> shift & 15) * 5 + (above >> shift & 15)
        rows[at + 2] = (
            first + 250 + (min(bare, 2) * 3 + links) * 15 + starts * 3 + min(count - bare, 2)
        )
        at += 3
    in_use = popcount((heights | heights >> 1 | heights >> 2) & 0x111_1111)
    rows[at] = _TOTAL_ROWS + draws * 44 + cards
    rows[at + 1] = _TOTAL_ROWS + draws * 44 + 36 + in_use


@step
def weigh(
    table: Words,
    start: int,
    deck: int,
    draws: int,
    network: Floats,
    stops: Words,
    merits: Floats,
    rows: Words,
) -> int:
    """List the stops, with the log of the odds of a win from each. Gives their number."""
    stops[0], count, at = start, 1, typed(0)
    while at < count:
        heights, fits = stops[at] & ALL_HEIGHTS, table[FITS + (stops[at] >> RANK_SHIFT & 15)]
        for column in range(COLUMNS):
            rank = table[TOP_RANK + 8 * column + (heights >> 4 * column & 15)]
            if fits >> rank & 1 and count < MOST_OPTIONS:
                stop, other = heights - (1 << 4 * column) | rank << RANK_SHIFT, count - 1
                while other > at and stops[other] & 0xFFFF_FFFF != stop:
                    other -= 1
                stops[count] = stop | at << BEFORE_SHIFT
                count += other == at
        merits[at] = -_SURE if heights else _SURE
        if heights and draws:
            _describe(table, heights, deck, draws, rows, at * FEATURES)
            merits[at] = score(network, rows, at * FEATURES, FEATURES)
        at += 1
    return count


@flat_kernel
def play_out(
    table: Words,
    unseen: Words,
    network: Floats,
    stops: Words,
    merits: Floats,
    rows: Words,
    firsts: Words,
    world: int,
    results: Floats,
    horizon: int,
) -> int:
    """For each world and first stop, write the chance at the horizon, and the draws made."""
    size = table[DECK_SIZE]
    survey(table)
    for result in range(len(results)):
        imagine(unseen, world + result // len(firsts), table[REALLY:])
        heights, deck, first = table[HEIGHTS], typed(0), firsts[result % len(firsts)]
        for drawn in range(size + 1):
            deck += 1 << (table[REALLY + table[CARDS + drawn]] & ~3)
        for drawn in range(min(size, horizon) + 1):
            rank = table[REALLY + table[CARDS + drawn]] >> 2
            deck -= 1 << 4 * rank
            if drawn == 0 and first >= 0:
                heights, merit = first, _SURE if first == 0 else -_SURE
            else:
                start = heights | rank << RANK_SHIFT
                count = weigh(table, start, deck, size - drawn, network, stops, merits, rows)
                if first == LIST_ONLY:
                    return count
                best = 0
                for at in range(1, count):
                    best = at if merits[at] >= merits[best] else best
                heights, merit = stops[best] & ALL_HEIGHTS, merits[best]
            results[result, 0] = 1 / (1 + exp(-merit))
            results[result, 1] = drawn
            if not heights:
                break
    return 0

"""Golf's quick policy: play the chain after which the chart shows the best chance, and draw.

The chart is exact for a simpler game, in which each drawn card is put back in the deck. It has a
row for all the ways that the columns may stand, and a lane for each number of draws left.
"""

from solver._bits import lowest_bit
from solver._jit import flat_kernel, step, typed
from solver._pro.lanes import (
    LANES,
    Floats,
    Words,
    add_product,
    carried,
    larger,
    load,
    spread,
    store,
)
from solver._pro.worlds import LIST_ONLY, imagine

COLUMNS, RANKS = 7, 13
NO_RANK = RANKS
# A table is an array with these parts.
TOP_RANK = 0  # For eight heights of each column, the free card's rank from 0, or NO_RANK.
BELOW, ABOVE, FITS = 56, 70, 84  # For each rank, its neighbours, and a bit for each of the two.
STRIDE = 98  # What one more card in each column adds to a row's number.
CURSOR = 106  # Where each column's ring is read and written.
HEIGHTS, DECK_SIZE = 113, 114  # Heights are four bits a column.
CARDS = 115  # The pile's card, then the deck. A card is four times its rank, plus its suit.
REALLY = CARDS + 17  # What each card is in the world being played.
TABLE_SIZE = REALLY + 52

# A stop is where a chain may end: the heights, the pile's rank, the stop before it, and its row.
RANK_SHIFT, BEFORE_SHIFT, ROW_SHIFT = 28, 32, 40
ALL_HEIGHTS = (1 << RANK_SHIFT) - 1
MOST_STOPS = 255

# The scratch rows: for each rank, the chances after playing a free card of it; then the rings.
RINGS = RANKS + 1


@flat_kernel
def draw_chart(table: Words, shares: Floats, passes: int, chart: Floats, scratch: Floats) -> None:
    """Each column's ring keeps the chances after playing its card, for the row that has the card.

    The first pass over a row assumes that a card which fits is played. A second may decline it.
    """
    heights, zeros, drawable = 0, spread(0), 0
    for rank in range(RINGS):
        store(scratch, rank, zeros)
        drawable |= (shares[rank] > 0) << rank
    for row in range(table[STRIDE + COLUMNS]):
        fitting = 0
        for column in range(COLUMNS):
            rank = table[TOP_RANK + 8 * column + (heights >> 4 * column & 15)]
            if rank != NO_RANK:
                played = load(scratch, RINGS + table[STRIDE + column] + table[CURSOR + column])
                store(scratch, rank, larger(played, load(scratch, rank)))
                fitting |= table[FITS + rank]
        chances = zeros if row else spread(1)
        for _ in range(passes if row else 0):
            gains, missed, ranks = zeros, 1.0, fitting & drawable
            while ranks:
                rank = lowest_bit(ranks)
                best = larger(
                    load(scratch, table[BELOW + rank]), load(scratch, table[ABOVE + rank])
                )
                gains = add_product(gains, larger(best, chances), spread(shares[rank]))
                missed -= shares[rank]
                ranks &= ranks - 1
            chances = carried(gains, spread(missed if missed > 0.01 else 0))
        store(chart, row, chances)
        for column in range(COLUMNS):
            rank = table[TOP_RANK + 8 * column + (heights >> 4 * column & 15) + 1]
            stride, cursor = table[STRIDE + column], table[CURSOR + column]
            if rank != NO_RANK:
                best = larger(
                    load(scratch, table[BELOW + rank]), load(scratch, table[ABOVE + rank])
                )
                store(scratch, RINGS + stride + cursor, larger(best, chances))
            table[CURSOR + column] = cursor + 1 if cursor + 1 < stride else 0
        for column in range(COLUMNS):
            store(scratch, table[TOP_RANK + 8 * column + (heights >> 4 * column & 15)], zeros)
        for shift in range(0, RANK_SHIFT, 4):
            if (heights ^ table[HEIGHTS]) >> shift & 15:
                heights += 1 << shift
                break
            heights &= ~(15 << shift)


@step
def _list_stops(table: Words, stops: Words) -> int:
    """Add those that follow from the first. Gives their number."""
    count, at = 1, 0
    while at < count:
        fits = table[FITS + (stops[at] >> RANK_SHIFT & 15)]
        for column in range(COLUMNS):
            rank = table[TOP_RANK + 8 * column + (stops[at] >> 4 * column & 15)]
            if fits >> rank & 1 and count < MOST_STOPS:
                stop = (stops[at] & ALL_HEIGHTS) - (1 << 4 * column) | rank << RANK_SHIFT
                row, other = (stops[at] >> ROW_SHIFT) - table[STRIDE + column], count - 1
                while other > at and stops[other] & 0xFFFF_FFFF != stop:
                    other -= 1
                stops[count] = stop | at << BEFORE_SHIFT | row << ROW_SHIFT
                count += other == at
        at += 1
    return count


@flat_kernel
def play_out(
    table: Words,
    unseen: Words,
    chart: Floats,
    stops: Words,
    firsts: Words,
    world: int,
    results: Floats,
) -> int:
    """For each world and first stop, write how the game ends: won, and the draws made."""
    for result in range(len(results)):
        first = firsts[result % len(firsts)]
        if result % len(firsts) == 0:
            imagine(unseen, world + result // len(firsts), table[REALLY:])
        stop = first if first >= 0 else table[HEIGHTS] | table[STRIDE + COLUMNS] - 1 << ROW_SHIFT
        drawn, best = typed(first >= 0 and stop >> ROW_SHIFT != 0), 1.0
        while stop >> ROW_SHIFT and best and drawn <= table[DECK_SIZE]:
            rank = table[REALLY + table[CARDS + drawn]] >> 2
            stops[0] = stop & ~(0xFFF << RANK_SHIFT) | rank << RANK_SHIFT
            count, best = _list_stops(table, stops), 0.0
            if first == LIST_ONLY:
                return count
            lane = min(table[DECK_SIZE] - drawn, LANES - 1)
            for at in range(count):
                chance = chart[(stops[at] >> ROW_SHIFT) * LANES + lane]
                if chance >= best:
                    stop, best = stops[at], chance
            drawn += stop >> ROW_SHIFT != 0
        results[result, 0], results[result, 1] = stop >> ROW_SHIFT == 0, drawn
    return 0

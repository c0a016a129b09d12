"""How many dealt cards must move aside before they can go home.

A card over a lower one of its suit must, and so must one card in each ring of such debts across
the piles. The count is exact for a game where there is always room to move aside.
"""

import numpy as np
from numpy.typing import NDArray

from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step, typed
from solver._klondike.masks import Words, lower_in_suit
from solver._klondike.state import BASES, DEALT_TO, OVER, PILES, STRIDE

Detours = NDArray[np.int8]


def count_detours(layout: Words) -> Detours:
    """A table with an entry for each way that the piles can be dug out."""
    table = np.empty(layout[STRIDE + PILES], np.int8)
    _fill(layout, table, np.zeros(PILES, np.int64))
    return table


@step
def detours_for(layout: Words, table: Detours, dealt: int) -> int:
    at = 0
    for pile in range(PILES):
        at += popcount(dealt & layout[DEALT_TO + pile]) * layout[STRIDE + pile]
    return typed(table[at])


@flat_kernel
def _fill(layout: Words, table: Detours, tops: Words) -> None:
    table[0] = dealt = 0
    for at in range(1, len(table)):
        # The piles count up like the wheels of an odometer.
        pile = 0
        while not layout[DEALT_TO + pile] & ~dealt:
            dealt &= ~layout[DEALT_TO + pile]
            tops[pile] = 0
            pile += 1
        base = layout[DEALT_TO + pile] & layout[BASES]
        tops[pile] = layout[OVER + lowest_bit(tops[pile])] if tops[pile] else base
        dealt |= tops[pile]
        fewest = 52
        for pile in range(PILES):
            if tops[pile]:
                blocked = dealt & lower_in_suit(tops[pile]) != 0
                fewest = min(fewest, table[at - layout[STRIDE + pile]] + blocked)
        table[at] = fewest

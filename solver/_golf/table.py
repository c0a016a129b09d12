"""A Golf position as kernels see it. Suits do not matter, so it holds only ranks, from 0.

A *place* is ``column * 6 + height``: where a column's free card lies at that height. Height 0
is the empty column and holds no card. A set of places is the bits of one integer.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine import DECK, RANKS, Cards, GolfPosition, GolfRules, rank

Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.int64]

COLUMNS = GolfRules.figures["PILES"]
COLUMN_HEIGHT = GolfRules.figures["COLUMN_HEIGHT"]
HEIGHTS = COLUMN_HEIGHT + 1
PLACES = COLUMNS * HEIGHTS
RANK_COUNT = len(RANKS)
NO_CARD = RANK_COUNT

_RANKS = {card: rank(card) - 1 for card in DECK} | {"": NO_CARD}


def cards_by_place(position: GolfPosition) -> Cards:
    """Each place's card, or "". The tallest columns come first."""
    cards: Cards = ()
    for column in sorted(position.piles, key=len, reverse=True):
        cards += ("", *column) + ("",) * (COLUMN_HEIGHT - len(column))
    return cards


def encode(position: GolfPosition) -> tuple[Bytes, Bytes, bool]:
    """The rank in each place; the pile's rank and then the deck's; whether ranks wrap."""
    cards = cards_by_place(position) + position.waste[-1:] + position.stock
    ranks = np.frombuffer(bytes(map(_RANKS.__getitem__, cards)), np.uint8)
    return ranks[:PLACES], ranks[PLACES:], position.rules.wrap

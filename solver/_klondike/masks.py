"""Sets of cards as 64-bit masks: sixteen bits a suit, ace lowest.

The suits run clubs, diamonds, spades, hearts, so a card's *twin* (the other card of its rank and
colour) is 32 bits away. Twins take the same cards, and together they are a *pair*.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver._bits import lowest_bit
from solver._jit import step

Words: TypeAlias = NDArray[np.int64]

LANES = "CDSH"
ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
CARDS = ACES * 0x1FFF
TWIN = 32  # What the bit indexes of twins differ by.
HALF = 0xFFFF_FFFF


@step
def twins(cards: int) -> int:
    return (cards >> 32) | ((cards & HALF) << 32)


@step
def pairs(cards: int) -> int:
    """The cards and their twins."""
    return cards | twins(cards)


@step
def recoloured(cards: int) -> int:
    """For each card, one of the same rank and the other colour."""
    black = 0x0000_FFFF_0000_FFFF
    return ((cards & black) << 16) | ((cards >> 16) & black)


@step
def parents(cards: int) -> int:
    """Every card that one of these may lie on."""
    return (recoloured(pairs(cards)) << 1) & CARDS


@step
def children(cards: int) -> int:
    """Every card that may lie on one of these."""
    return (recoloured(pairs(cards)) >> 1) & CARDS


@step
def first_missing(cards: int) -> int:
    """Each suit's lowest card that is not among these."""
    return (cards + ACES) & ~cards & CARDS


@step
def safe(home: int) -> int:
    """Cards whose children are playable home, as are the children of those."""
    reached = (home << 1) | ACES
    other_colour = recoloured(reached & twins(reached))
    return (other_colour << 1 | ACES) & (twins(reached) << 2 | ACES * 3) & CARDS


@step
def lower_in_suit(card: int) -> int:
    """The cards that must go home before this one, which is given as a mask."""
    return card - (1 << (lowest_bit(card) & 48))


@step
def much_lower(card: int) -> int:
    """The cards of any suit at least two ranks below this one, which is given as a mask."""
    return ACES * (((1 << (lowest_bit(card) & 15)) - 1) >> 1)

"""From the engine's positions to the layouts that kernels search."""

from itertools import pairwise

import numpy as np

from engine import DECK, RANKS, Card, KlondikePosition, rank
from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step
from solver._klondike.masks import CARDS, LANES, TWIN, Words, lower_in_suit, much_lower
from solver._klondike.state import (
    BASES,
    BEFORE,
    BLOCKERS,
    COVER,
    DEALT_TO,
    DRAW,
    FLOOR,
    HINDERERS,
    IN_ORDER,
    LAYOUT_SIZE,
    OVER,
    PILES,
    RESERVE,
    SEAT,
    START,
    START_CLOCK,
    STRIDE,
    TAKE_BACKS,
    TALON,
    TURNS,
    UNDER,
    UNLIMITED,
)

INDEX: dict[Card, int] = {card: 16 * LANES.index(card[1]) + rank(card) - 1 for card in DECK}
CARD_AT = {index: card for card, index in INDEX.items()}

# Kernels read cards as text. What each letter of a card's name adds to its index:
_LETTERS = np.zeros(128, np.int64)
_LETTERS[list(RANKS.encode())] = range(len(RANKS))
_LETTERS[list(LANES.encode())] = range(0, 64, 16)
_END_OF_PLACE = ord("/")


def lay_out(
    position: KlondikePosition, *, take_backs: bool = True, ordered: int = len(DECK)
) -> Words:
    """If only the first few talon cards are ``ordered``, the rest play at any time."""
    places = "/".join(map("".join, (*position.piles, position.waste + position.stock)))
    layout = np.zeros(LAYOUT_SIZE, np.int64)
    _fill(
        layout,
        places.encode(),
        bytes(position.hidden),
        len(position.waste),
        ordered,
        position.rules.draw,
        UNLIMITED if position.turns_left is None else position.turns_left,
        CARDS if take_backs else 0,
    )
    return layout


def seats_of(position: KlondikePosition) -> int:
    """Which twin each built card lies on, as ``costs.seat`` keeps it."""
    seats = 0
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        for under, card in pairwise(pile[hidden:]):
            seats |= 1 << (INDEX[card] ^ (INDEX[under] & TWIN))
    return seats


@step
def _deal(layout: Words, pile: int, card: int, under: int) -> None:
    """Add a card to a pile, on top of the one whose mask is ``under``."""
    bit, beneath = 1 << card, layout[DEALT_TO + pile]
    layout[UNDER + card], layout[BEFORE + card] = under, beneath
    layout[DEALT_TO + pile] |= bit
    layout[BLOCKERS] |= bit if beneath & lower_in_suit(bit) else 0
    layout[HINDERERS] |= bit if beneath & much_lower(bit) else 0
    if under:
        layout[OVER + lowest_bit(under)] = bit
    else:
        layout[BASES] |= bit


@flat_kernel
def _fill(
    layout: Words,
    places: bytes,
    hidden: bytes,
    waste: int,
    ordered: int,
    draw: int,
    turns: int,
    take_backs: int,
) -> None:
    at = up = dealt = off = 0
    layout[STRIDE] = 1
    for pile in range(PILES):
        depth, seat = 0, FLOOR + pile
        while places[at] != _END_OF_PLACE:
            card = _LETTERS[places[at]] + _LETTERS[places[at + 1]]
            layout[SEAT + card], layout[COVER + seat] = seat, 1 << card
            if depth <= hidden[pile]:
                _deal(layout, pile, card, 1 << seat if depth else 0)
            if depth >= hidden[pile]:
                up |= 1 << card
            at, depth, seat = at + 2, depth + 1, card
        at += 1
        dealt |= layout[DEALT_TO + pile]
        layout[STRIDE + pile + 1] = layout[STRIDE + pile] * (popcount(layout[DEALT_TO + pile]) + 1)
    for depth in range((len(places) - at) >> 1):
        card = _LETTERS[places[at + 2 * depth]] + _LETTERS[places[at + 2 * depth + 1]]
        layout[BEFORE + card], layout[IN_ORDER + depth] = off, 1 << card
        layout[TALON if depth < ordered else RESERVE] |= 1 << card
        off |= 1 << card
    layout[DRAW], layout[TURNS], layout[TAKE_BACKS] = draw, turns, take_backs
    layout[START], layout[START + 1], layout[START + 2] = CARDS & ~(up | dealt | off), up, dealt
    layout[START_CLOCK] = waste if waste < ordered else ordered

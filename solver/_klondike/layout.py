"""From the engine's positions to the layouts that kernels search."""

from itertools import pairwise

import numpy as np

from engine import DECK, Card, KlondikePosition, rank
from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step
from solver._klondike.masks import CARDS, LANES, TWIN, Words, lower_in_suit, much_lower
from solver._klondike.state import (
    BASES,
    BEFORE,
    BLOCKERS,
    DEALT_TO,
    DRAW,
    HINDERERS,
    IN_ORDER,
    LAYOUT_SIZE,
    OVER,
    PILES,
    RESERVE,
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


def lay_out(position: KlondikePosition, *, take_backs: bool = True) -> Words:
    piles = position.piles
    cards = sum(piles, ()) + position.waste + position.stock
    sizes = bytes((*map(len, piles), *position.hidden))
    layout = np.zeros(LAYOUT_SIZE, np.int64)
    _fill(layout, bytes(map(INDEX.__getitem__, cards)), sizes)
    layout[DRAW] = position.rules.draw
    layout[TURNS] = UNLIMITED if position.turns_left is None else position.turns_left
    layout[TAKE_BACKS] = CARDS if take_backs else 0
    layout[START_CLOCK] = len(position.waste)
    return layout


def relaxed(layout: Words, ordered: int) -> Words:
    """An easier game: only so many talon cards keep their order, and the rest play at any time."""
    easier = layout.copy()
    talon = sum(layout[IN_ORDER : IN_ORDER + ordered].tolist())
    easier[TALON], easier[RESERVE] = talon, layout.item(TALON) ^ talon
    easier[START_CLOCK] = min(layout.item(START_CLOCK), ordered)
    return easier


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
def _fill(layout: Words, cards: bytes, sizes: bytes) -> None:
    at = up = dealt = talon = 0
    layout[STRIDE] = 1
    for pile in range(PILES):
        hidden = sizes[PILES + pile]
        for depth in range(sizes[pile]):
            if depth <= hidden:
                _deal(layout, pile, cards[at], 1 << cards[at - 1] if depth else 0)
            if depth >= hidden:
                up |= 1 << cards[at]
            at += 1
        dealt |= layout[DEALT_TO + pile]
        layout[STRIDE + pile + 1] = layout[STRIDE + pile] * (popcount(layout[DEALT_TO + pile]) + 1)
    for index in range(at, len(cards)):
        layout[BEFORE + cards[index]] = talon
        layout[IN_ORDER + index - at] = 1 << cards[index]
        talon |= 1 << cards[index]
    layout[TALON] = talon
    layout[START], layout[START + 1], layout[START + 2] = CARDS & ~(up | dealt | talon), up, dealt

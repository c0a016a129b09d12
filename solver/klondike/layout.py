"""From the engine's positions to the layouts that kernels search."""

import numpy as np

from engine import DECK, Card, KlondikePosition
from engine.cards import rank
from solver.klondike.compiling import lean_kernel
from solver.klondike.masks import CARDS, LANES, Words
from solver.klondike.state import (
    BASES,
    BEFORE,
    BLOCKERS,
    DRAW,
    LAYOUT_SIZE,
    PILES,
    RESERVE,
    START,
    TAKE_BACKS,
    TALON,
    TURNS,
    UNDER,
    UNLIMITED,
)

INDEX: dict[Card, int] = {card: 16 * LANES.index(card[1]) + rank(card) - 1 for card in DECK}
CARD_AT = {index: card for card, index in INDEX.items()}


def lay_out(position: KlondikePosition, *, take_backs: bool = True) -> Words:
    """The position, with its talon in order."""
    piles = position.piles
    cards = sum(piles, ()) + position.waste + position.stock
    sizes = bytes((*map(len, piles), *position.hidden))
    layout = np.zeros(LAYOUT_SIZE, np.int64)
    _fill(layout, bytes(map(INDEX.__getitem__, cards)), sizes)
    layout[DRAW] = position.rules.draw
    layout[TURNS] = UNLIMITED if position.turns_left is None else position.turns_left
    layout[TAKE_BACKS] = CARDS if take_backs else 0
    layout[START + 3] = len(position.waste)
    return layout


def without_order(layout: Words) -> Words:
    """The layout with every talon card playable at any time."""
    loose = layout.copy()
    loose[RESERVE] |= loose[TALON]
    loose[TALON] = loose[START + 3] = 0
    loose[DRAW], loose[TURNS] = 1, UNLIMITED
    return loose


@lean_kernel
def _fill(layout: Words, cards: bytes, sizes: bytes) -> None:
    at = up = dealt = talon = 0
    for pile in range(PILES):
        hidden = sizes[PILES + pile]
        under = beneath = 0
        for depth in range(sizes[pile]):
            card = cards[at]
            at += 1
            if depth == 0:
                layout[BASES] |= 1 << card
            if depth >= hidden:
                up |= 1 << card
            if depth <= hidden:
                layout[UNDER + card], layout[BEFORE + card] = under, beneath
                under = 1 << card
                if beneath & (under - (1 << (card & 48))):
                    layout[BLOCKERS] |= under
                beneath |= under
        dealt |= beneath
    for index in range(at, len(cards)):
        layout[BEFORE + cards[index]] = talon
        talon |= 1 << cards[index]
    layout[TALON] = talon
    layout[START], layout[START + 1], layout[START + 2] = CARDS & ~(up | dealt | talon), up, dealt

"""Klondike's plain player, whose win rate sets a deal's level."""

import numpy as np

from engine import DECK, KlondikePosition
from solver._plain.player import (
    HIDDEN,
    HOME,
    PILE_ROOM,
    SIZES,
    STATE_SIZE,
    TALON,
    TALON_SIZE,
    TURNS_LEFT,
    UNLIMITED,
    WASTE_SIZE,
    count_wins,
)

GAMES = 200

_NUMBERS = {card: number for number, card in enumerate(DECK)}


def plain_win_rate(position: KlondikePosition) -> float:
    """The share of ``GAMES`` seeded games that it wins: always the same for one position."""
    state = [0] * STATE_SIZE
    talon = position.waste + position.stock
    rows = [(index * PILE_ROOM, pile) for index, pile in enumerate(position.piles)]
    for at, cards in (*rows, (TALON, talon)):
        state[at : at + len(cards)] = map(_NUMBERS.__getitem__, cards)
    for at, counts in (
        (SIZES, [len(pile) for pile in position.piles]),
        (HIDDEN, position.hidden),
        (HOME, position.foundations),
    ):
        state[at : at + len(counts)] = counts
    state[TALON_SIZE], state[WASTE_SIZE] = len(talon), len(position.waste)
    state[TURNS_LEFT] = UNLIMITED if position.turns_left is None else position.turns_left
    start = np.array(state, np.int8)
    return count_wins(start, start.copy(), position.rules.draw, GAMES) / GAMES

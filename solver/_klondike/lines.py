"""From a search's moves to the engine's: draws, pile numbers and shifts between twins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine import DRAW, FOUNDATION, KlondikePosition, Line, Move
from solver._bits import lowest_bit
from solver._jit import flat_kernel, step, typed
from solver._klondike.costs import draws_for
from solver._klondike.layout import CARD_AT, lay_out
from solver._klondike.masks import KINGS, TWIN, Words, lower_in_suit
from solver._klondike.state import COVER, FLOOR, HOME, SEAT, START, load, play

_TALON = 24
_TARGETS = FOUNDATION + 1
# The engine's moves by their codes. A draw's is 0.
_MOVES = np.fromiter(
    (DRAW, *(Move(CARD_AT.get(card), to) for card in range(HOME) for to in range(_TARGETS))), object
)


def spell_out(position: KlondikePosition, moves: Sequence[int]) -> Line:
    """The moves must be legal: nothing here checks them."""
    if not moves:
        return ()
    # Each move, and each reserve card that one brings home, may need a whole pass or a shift.
    codes = np.zeros((len(moves) + _TALON) * (_TALON + 2), np.int16)
    size = _spell(lay_out(position), bytes(moves), codes)
    return tuple(_MOVES.take(codes[:size]).tolist())


@flat_kernel
def _spell(layout: Words, moves: bytes, codes: NDArray[np.int16]) -> int:
    """Follow the moves on the layout's own piles. Gives how many codes they come to."""
    state = load(layout, typed(START))
    at = size = typed(0)
    while at < len(moves):
        move = typed(moves[at])
        card, seat = move & (HOME - 1), -1
        reserve = lower_in_suit(1 << card) & ~state.home
        if move < HOME:
            at += 1
            seat = _seat_for(layout, state.up, card, moves, at)
        elif reserve:
            move = HOME + lowest_bit(reserve)
        elif layout[COVER + card]:
            move, seat = lowest_bit(layout[COVER + card]), card ^ TWIN
        else:
            at += 1
        card, target = move & (HOME - 1), FOUNDATION
        if state.up >> card & 1:
            layout[COVER + layout[SEAT + card]] = 0
        if move < HOME:
            layout[SEAT + card], layout[COVER + seat] = seat, 1 << card
            while seat < FLOOR:
                seat = layout[SEAT + seat]
            target = seat - FLOOR
        size += draws_for(layout, state, move) + 1
        codes[size - 1] = 1 + card * _TARGETS + target
        state = play(layout, state, move)
    return size


@step
def _seat_for(layout: Words, up: int, card: int, moves: bytes, later: int) -> int:
    """An empty pile's floor, or a bare parent: of two, the one that saves a shift later."""
    if KINGS >> card & 1:
        floor = FLOOR
        while layout[COVER + floor]:
            floor += 1
        return floor
    parent = (card ^ 16) + 1
    if layout[COVER + parent] | (~up >> parent & 1):
        return parent ^ TWIN
    if layout[COVER + (parent ^ TWIN)] | (~up >> (parent ^ TWIN) & 1):
        return parent
    # Suppose that the card takes this parent and its twin the other, until a parent goes home.
    seated = 1 << card
    while seated and later < len(moves):
        move = typed(moves[later])
        later += 1
        if move | TWIN == card | TWIN:
            seated |= 1 << move
        elif move | TWIN == HOME + card | TWIN:
            seated &= ~(1 << move - HOME)
        elif move | TWIN == HOME + parent | TWIN:
            return parent ^ TWIN * (seated >> (card ^ parent ^ move - HOME) & 1)
    return parent

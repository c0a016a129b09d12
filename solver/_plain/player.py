"""A Klondike player who sees only face-up cards and plans nothing.

Each turn it picks at random among the obvious moves: a card home, the waste's card to a pile,
or a whole face-up run to another pile. With none it draws. Now and then it overlooks the waste's
card, as people do, so that a rate does not hang on one fixed walk through the stock. It never
splits a run or takes a card back, and gives up after a whole pass with nothing to play.

A card is its index in the engine's deck: four times its rank from 0, plus its suit.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine import KlondikeRules
from solver._bits import lowest_bit, popcount
from solver._jit import lean_kernel, step, typed

State: TypeAlias = NDArray[np.int8]

PILES = KlondikeRules.figures["PILES"]

# A game is one array: the piles, then these.
PILE_ROOM = 20
TALON = PILES * PILE_ROOM  # The waste from its bottom card, then the stock.
SIZES = TALON + 24
HIDDEN = SIZES + PILES
HOME = HIDDEN + PILES
TALON_SIZE = HOME + 4
WASTE_SIZE = TALON_SIZE + 1
TURNS_LEFT = WASTE_SIZE + 1
STATE_SIZE = TURNS_LEFT + 1

UNLIMITED = -1

# A move is eight times its source, plus its target.
_WASTE = PILES  # As a source.
_FOUNDATION = PILES  # As a target.
_KINGS = 15 << 48
_RED_SUITS = 0b0110
_OVERLOOKS = 8  # The waste's card, one turn in so many.


@step
def _takes(state: State, pile: int) -> int:
    """The set of cards that this pile takes."""
    size = state[SIZES + pile]
    if size == 0:
        return _KINGS
    card = state[pile * PILE_ROOM + size - 1]
    other_colour = 15 ^ _RED_SUITS if _RED_SUITS >> (card & 3) & 1 else _RED_SUITS
    return int(other_colour << (card & ~3) >> 4)


@step
def _goes_home(state: State, card: int) -> bool:
    return bool(state[HOME + (card & 3)] == card >> 2)


@step
def _placings(state: State, card: int, source: int) -> int:
    moves = 0
    for target in range(PILES):
        moves |= (_takes(state, target) >> card & 1) << target
    return moves << source * 8


@step
def _pile_moves(state: State) -> int:
    moves = 0
    for pile in range(PILES):
        size, hidden = state[SIZES + pile], state[HIDDEN + pile]
        if size:
            moves |= _goes_home(state, state[pile * PILE_ROOM + size - 1]) << pile * 8 + _FOUNDATION
            first = state[pile * PILE_ROOM + hidden]
            if hidden or not _KINGS >> first & 1:
                moves |= _placings(state, first, pile)
    return moves


@step
def _waste_moves(state: State) -> int:
    if state[WASTE_SIZE] == 0:
        return 0
    card = state[TALON + state[WASTE_SIZE] - 1]
    return (
        _placings(state, card, typed(_WASTE)) | _goes_home(state, card) << _WASTE * 8 + _FOUNDATION
    )


@step
def _put(state: State, card: int, target: int) -> None:
    if target == _FOUNDATION:
        state[HOME + (card & 3)] += 1
    else:
        state[target * PILE_ROOM + state[SIZES + target]] = card
        state[SIZES + target] += 1


@step
def _play(state: State, source: int, target: int) -> None:
    if source == _WASTE:
        state[WASTE_SIZE] -= 1
        state[TALON_SIZE] -= 1
        _put(state, state[TALON + state[WASTE_SIZE]], target)
        for at in range(TALON + state[WASTE_SIZE], TALON + state[TALON_SIZE]):
            state[at] = state[at + 1]
        return
    size, hidden = state[SIZES + source], state[HIDDEN + source]
    kept = size - 1 if target == _FOUNDATION else hidden
    for depth in range(kept, size):
        _put(state, state[source * PILE_ROOM + depth], target)
    state[SIZES + source] = kept
    if 0 < kept == hidden:
        state[HIDDEN + source] -= 1


@step
def _wins(state: State, draw: int, chance: int) -> bool:
    from_piles, idle_passes = _pile_moves(state), 0
    while True:
        chance = chance * 6364136223846793005 + 1442695040888963407
        from_waste = _waste_moves(state)
        if from_waste and (chance >> 56) % _OVERLOOKS == 0:
            from_waste = idle_passes = 0
        moves = from_piles | from_waste
        if moves:
            for _ in range((chance >> 40 & 0xFFFF) * popcount(moves) >> 16):
                moves &= moves - 1
            move = lowest_bit(moves)
            _play(state, move >> 3, move & 7)
            from_piles, idle_passes = _pile_moves(state), 0
        elif state[WASTE_SIZE] < state[TALON_SIZE]:
            state[WASTE_SIZE] = min(state[WASTE_SIZE] + draw, state[TALON_SIZE])
        elif state[TURNS_LEFT] and not idle_passes:
            state[TURNS_LEFT] -= state[TURNS_LEFT] != UNLIMITED
            state[WASTE_SIZE], idle_passes = 0, 1
        else:
            return bool(state[HOME] + state[HOME + 1] + state[HOME + 2] + state[HOME + 3] == 52)


@lean_kernel
def count_wins(start: State, state: State, draw: int, games: int) -> int:
    """Plays each game in ``state``."""
    wins = 0
    for game in range(games):
        for at in range(STATE_SIZE):
            state[at] = start[at]
        wins += _wins(state, draw, (game + 1) * 0x2545F4914F6CDD1D)
    return wins

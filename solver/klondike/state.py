"""The game as the searches see it: three masks and a clock, over a layout that never changes.

A state does not say which of two twins a run lies on, since the run can shift between them.
Draws are not moves: playing a talon card includes the draws that reach it.
"""

from typing import NamedTuple

from solver.bits import lowest_bit, popcount
from solver.jit import step
from solver.klondike.masks import CARDS, KINGS, Words, children, pairs, parents, twins

# A layout is an array with these parts. The first two have an entry for each card.
UNDER = 0  # The card that a pile card was dealt onto, as a mask.
BEFORE = 64  # All cards beneath it in its pile, or ahead of it in the talon.
DRAW = 128
TURNS = 129  # How often the waste may be turned over.
TALON = 130  # The stock and the waste, which play in order.
RESERVE = 131  # Cards that play at any time: the whole talon in draw one with unlimited passes.
BASES = 132  # The bottom card of each pile.
TAKE_BACKS = 133  # The cards that may come back from a foundation.
BLOCKERS = 134  # Cards dealt above a lower card of their own suit.
START = 135  # The state to search from.
LAYOUT_SIZE = START + 4

UNLIMITED = 1000
PASS = 32  # What a turn of the waste adds to the clock.
HOME = 64  # A move is a card's bit index, plus this if it goes home rather than to a pile.
PILES = 7


class State(NamedTuple):
    home: int
    up: int  # Face up in the piles.
    dealt: int  # Not yet moved from their pile: the hidden cards, and the one on top of them.
    clock: int  # The waste's length, plus PASS for each turn where turns are limited.


@step
def load(words: Words, at: int) -> State:
    return State(words[at], words[at + 1], words[at + 2], words[at + 3])


@step
def store(words: Words, at: int, state: State) -> None:
    words[at], words[at + 1], words[at + 2], words[at + 3] = state


@step
def off_table(state: State) -> int:
    """The cards still in the talon or the reserve."""
    return CARDS & ~(state.home | state.up | state.dealt)


@step
def open_pairs(state: State) -> int:
    """Pairs with more cards face up than there are cards lying on them."""
    up = state.up
    built = up & ~state.dealt
    one_on, two_on = parents(built), parents(built & twins(built))
    return (pairs(up) & ~one_on) | (up & twins(up) & ~two_on)


@step
def placeable(state: State, uncovered: int) -> int:
    """Every card for which the piles have a place."""
    in_use = popcount(state.up & (state.dealt | KINGS))
    return children(uncovered) | (KINGS if in_use < PILES else 0)


@step
def clock_at(layout: Words, talon: int, clock: int, card: int) -> int:
    """The clock when this card is next on top of the waste, or -1 if it never will be."""
    depth = popcount(talon & layout[BEFORE + card]) + 1
    waste = clock & (PASS - 1)
    always = (layout[DRAW] == 1) | (depth == popcount(talon))
    if depth >= waste and (always or (depth - waste) % 3 == 0):
        return clock - waste + depth
    if clock // PASS < layout[TURNS] and (always or depth % 3 == 0):
        return clock - waste + PASS + depth
    return -1


@step
def reachable(layout: Words, state: State, wanted: int) -> int:
    """Those of the wanted cards that drawing can bring to the top of the waste."""
    talon = off_table(state) & layout[TALON]
    found, left = 0, wanted & talon
    while left:
        if clock_at(layout, talon, state.clock, lowest_bit(left)) >= 0:
            found |= left & -left
        left &= left - 1
    return found


@step
def play(layout: Words, state: State, move: int) -> State:
    """The state after a move. A card that goes home brings the reserve's lower ones with it."""
    card = move & (HOME - 1)
    bit = 1 << card
    home, up, dealt, clock = state
    talon = off_table(state) & layout[TALON]
    if talon & bit:
        clock = clock_at(layout, talon, clock, card) - 1
        if layout[TURNS] == UNLIMITED:
            clock &= PASS - 1
    elif dealt & bit:
        dealt ^= bit
        up |= layout[UNDER + card]
    if move & HOME:
        return State(home | (2 * bit - (1 << (card & 48))), up & ~bit, dealt, clock)
    return State(home & ~bit, up | bit, dealt, clock)

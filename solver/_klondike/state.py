"""The game as the searches see it: three masks and a clock, over a layout that never changes.

A state does not say which of two twins a run lies on, since the run can shift between them.
Draws are not moves: playing a talon card includes the draws that reach it.
"""

from typing import NamedTuple

from solver._bits import lowest_bit, popcount
from solver._jit import step
from solver._klondike.masks import (
    CARDS,
    KINGS,
    Words,
    children,
    lower_in_suit,
    pairs,
    parents,
    twins,
)

# A layout is an array with these parts. The first three have an entry for each card.
UNDER = 0  # The card that a pile card was dealt onto, as a mask.
OVER = 64  # The card dealt onto it.
BEFORE = 128  # All cards beneath it in its pile, or ahead of it in the talon.
IN_ORDER = 192  # The talon's cards as masks, from the bottom of the waste to the end of the stock.
DEALT_TO = 224  # Each pile's dealt cards.
STRIDE = 232  # What one more dealt card in each pile adds to an index of all the piles' heights.
DRAW = 240
TURNS = 241  # How often the waste may be turned over.
TALON = 242  # The stock and the waste, which play in order.
RESERVE = 243  # Cards that play at any time: the whole talon in draw one with unlimited passes.
TAKE_BACKS = 244  # The cards that may come back from a foundation.
BASES = 245  # The bottom card of each pile.
BLOCKERS = 246  # Cards dealt above a lower card of their own suit.
HINDERERS = 247  # Cards dealt above a much lower card of any suit.
SEAT = 248  # For each pile card, what it lies on: a card, or FLOOR plus the pile's number.
COVER = 312  # What lies on each card and each floor, as a mask. No search reads this or SEAT.
START = 384  # The state to search from.
START_CLOCK = START + 3
LAYOUT_SIZE = START + 4

UNLIMITED = 1000
PASS = 32  # What a turn of the waste adds to the clock.
HOME = 64  # A move is a card's bit index, plus this if it goes home rather than to a pile.
PILES = 7
FLOOR = 64
NEVER = 1 << 20
THREES = 0o111_111_111_111  # A bit for each multiple of three.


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
def with_room(up: int, built: int) -> int:
    """Pairs with more cards face up than there are cards built on them."""
    one_on, two_on = parents(built), parents(built & twins(built))
    return (pairs(up) & ~one_on) | (up & twins(up) & ~two_on)


@step
def open_pairs(state: State) -> int:
    """Pairs of which either card can be uncovered."""
    return with_room(state.up, state.up & ~state.dealt)


@step
def placeable(state: State, uncovered: int) -> int:
    """Every card for which the piles have a place."""
    in_use = popcount(state.up & (state.dealt | KINGS))
    return children(uncovered) | (KINGS if in_use < PILES else 0)


@step
def draw_until(layout: Words, size: int, clock: int, depth: int) -> int:
    """The clock when the waste next holds ``depth`` of ``size`` talon cards, or NEVER."""
    waste = clock & (PASS - 1)
    always = (layout[DRAW] == 1) | (depth == size)
    this_pass = (depth >= waste) & (always | (THREES >> (depth - waste & 31) & 1 == 1))
    next_pass = (clock // PASS < layout[TURNS]) & (always | (THREES >> depth & 1 == 1))
    later = clock - waste + depth
    return later if this_pass else later + PASS if next_pass else NEVER


@step
def clock_at(layout: Words, talon: int, clock: int, card: int) -> int:
    """The clock when this card is next on top of the waste, or NEVER."""
    depth = popcount(talon & layout[BEFORE + card]) + 1
    return draw_until(layout, popcount(talon), clock, depth)


@step
def reachable(layout: Words, state: State, wanted: int) -> int:
    """Those of the wanted cards that drawing can bring to the top of the waste."""
    talon = off_table(state) & layout[TALON]
    found, left = 0, wanted & talon
    while left:
        card = lowest_bit(left)
        found |= (clock_at(layout, talon, state.clock, card) != NEVER) << card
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
        return State(home | bit | lower_in_suit(bit), up & ~bit, dealt, clock)
    return State(home & ~bit, up | bit, dealt, clock)

"""A quick proof of loss: some card can never move, even if no later move takes up any room."""

from solver._bits import lowest_bit, popcount
from solver._jit import step, typed
from solver._klondike.masks import ACES, KINGS, Words, children
from solver._klondike.state import (
    BASES,
    DRAW,
    IN_ORDER,
    PASS,
    PILES,
    TAKE_BACKS,
    TALON,
    TURNS,
    UNDER,
    State,
    off_table,
    with_room,
)


@step
def _could_show(layout: Words, talon: int, clock: int, playable: int) -> int:
    """The talon cards that could top the waste, if only the playable ones can leave it."""
    # Bit 0 of the beat marks a card that a draw can end on. It rotates, with a period of three.
    stroke = 0b111 if layout[DRAW] == 1 else 0b001
    waste = clock & (PASS - 1)
    beat = stroke if clock // PASS < layout[TURNS] or not waste else 0
    found = previous = 0
    at = IN_ORDER
    while talon and beat != 0b111:
        card = layout[at] & talon
        at += 1
        if card:
            talon ^= card
            waste -= 1
            beat = (beat >> 1 | beat << 2) & 0b111 | (stroke if waste == 0 else 0)
            found |= card if beat & 1 or not talon else 0
            if card & playable:
                found |= previous
                beat |= (beat << 1 | beat >> 2) & 0b111 | stroke
            previous = card
    return found | talon | (previous if talon else 0)


@step
def is_deadlocked(layout: Words, state: State) -> bool:
    """Grow the sets of cards that could ever be drawn, face up or home, until none grows."""
    home, shown, stuck, _ = state
    talon = off_table(state) & layout[TALON]
    off = (off_table(state) & ~talon) | _could_show(layout, talon, state.clock, typed(0))
    built = shown & ~stuck
    holding_piles = (stuck & layout[BASES]) | (built & KINGS)
    tops = stuck & shown
    while stuck | (talon & ~off):
        before = shown + home - stuck
        uncovered = with_room(shown, built & ~home)
        free = home | off | (shown & uncovered)
        home = free & ~(free + ACES)
        places = children(uncovered)
        if popcount(holding_piles & (stuck | (built & ~home))) < PILES:
            places |= KINGS
        shown |= places & (off | (state.home & layout[TAKE_BACKS]))
        leaving = tops & (places | home)
        stuck ^= leaving
        while leaving:
            tops |= layout[UNDER + lowest_bit(leaving)]
            leaving &= leaving - 1
        tops &= stuck
        shown |= tops
        if shown + home - stuck == before:
            more = _could_show(layout, talon, state.clock, shown | home) & ~off
            if not more:
                return True
            off |= more
    return False

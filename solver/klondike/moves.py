"""The moves worth trying. docs/solver-klondike.md shows why no win is lost with the others."""

from solver.jit import step
from solver.klondike.masks import (
    CARDS,
    KINGS,
    Words,
    children,
    first_missing,
    pairs,
    parents,
    safe,
    twins,
)
from solver.klondike.state import (
    BASES,
    RESERVE,
    TAKE_BACKS,
    State,
    off_table,
    open_pairs,
    placeable,
    reachable,
)


@step
def forced(layout: Words, state: State) -> int:
    """Cards that can go home now, and that no shortest win needs anywhere else."""
    free = (state.up & open_pairs(state)) | (off_table(state) & layout[RESERVE])
    return free & first_missing(state.home) & safe(state.home)


@step
def take_backs(layout: Words, state: State) -> int:
    home = state.home
    return home & ~(home >> 1) & ~safe(home) & layout[TAKE_BACKS]


@step
def choices(layout: Words, state: State, support: int) -> tuple[int, int]:
    """The cards to try on a pile, and those to try at home.

    ``support`` is the card just moved, if that move did nothing but make a place for another.
    """
    uncovered = open_pairs(state)
    places = placeable(state, uncovered)
    off = off_table(state)
    reserve = off & layout[RESERVE]
    next_home = first_missing(state.home | reserve)
    drawn = reachable(layout, state, places | next_home)
    bases = state.up & state.dealt & layout[BASES]
    movers = (state.up & state.dealt & ~bases) | take_backs(layout, state)

    # Reserve cards and the last cards of piles move only to make a place that will be used.
    waiting = movers | (off & ~reserve)
    clearing = bases & ~KINGS if (waiting | reserve) & KINGS & ~places else 0
    wanted = parents(waiting | clearing) | twins(state.up & next_home)
    supports = 0
    more = wanted & reserve & ~uncovered
    while more:
        supports |= more
        more = parents(more) & reserve & ~supports

    to_pile = (movers | drawn | clearing | (supports & ~uncovered)) & places
    to_home = ((state.up & uncovered) | drawn) & next_home
    if support & layout[RESERVE]:
        return to_pile & children(support), to_home & pairs(support) & ~support
    if support:
        return to_pile & KINGS, 0
    return to_pile, to_home


@step
def support_of(layout: Words, state: State, card: int) -> int:
    """The card, if moving it to a pile only makes a place for another."""
    waiting = (off_table(state) & layout[RESERVE]) | (state.dealt & layout[BASES])
    return waiting & (1 << card) & CARDS

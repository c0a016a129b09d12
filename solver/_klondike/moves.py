"""The moves worth trying. docs/solver-klondike.md shows why no win is lost with the others."""

from typing import NamedTuple

from solver._jit import step, typed
from solver._klondike.masks import KINGS, Words, children, first_missing, parents, safe, twins
from solver._klondike.state import (
    BASES,
    RESERVE,
    TAKE_BACKS,
    State,
    off_table,
    open_pairs,
    placeable,
    reachable,
)


class Moves(NamedTuple):
    """A set of moves, as the cards that make them."""

    to_pile: int
    to_home: int


@step
def forced(layout: Words, state: State) -> int:
    """A safe card that can go home now, if there is one. Some shortest win begins with it."""
    bare = state.up & ~parents(state.up & ~state.dealt)
    free = bare | (off_table(state) & layout[RESERVE])
    cards = free & first_missing(state.home) & safe(state.home)
    return typed(cards & -cards)


@step
def openings(layout: Words, state: State) -> Moves:
    """The moves that there is room for, whether or not their cards can be had."""
    uncovered = open_pairs(state)
    next_home = first_missing(state.home | (off_table(state) & layout[RESERVE]))
    return Moves(placeable(state, uncovered), next_home & (uncovered | ~state.up))


@step
def _take_backs(layout: Words, state: State) -> int:
    home = state.home
    return home & ~(home >> 1) & ~safe(home) & typed(layout[TAKE_BACKS])


@step
def single_moves(layout: Words, state: State) -> Moves:
    """Every move but the reserve's, a bottom king's, and a safe card's to a pile."""
    room = openings(layout, state)
    drawn = reachable(layout, state, room.to_pile | room.to_home)
    dealt = state.up & state.dealt & ~(layout[BASES] & KINGS)
    to_home = (state.up | drawn) & room.to_home
    better_home = to_home & safe(state.home) & first_missing(state.home)
    to_pile = (dealt | drawn | _take_backs(layout, state)) & room.to_pile & ~better_home
    return Moves(to_pile, to_home)


@step
def supporters(layout: Words, state: State) -> int:
    """Cards whose move to a pile only makes a place: the reserve's, and each pile's last."""
    return typed((off_table(state) & layout[RESERVE]) | (state.dealt & layout[BASES]))


@step
def _wanted_supporters(layout: Words, state: State) -> int:
    """The supporters that would make a place where there is none, for a card that could use it."""
    room, off = openings(layout, state), off_table(state)
    reserve, bases = off & layout[RESERVE], state.up & state.dealt & layout[BASES]
    waiting = (state.up & state.dealt & ~bases) | (off & ~reserve) | _take_backs(layout, state)
    clearing = bases & ~KINGS if (waiting | reserve) & KINGS & ~room.to_pile else 0
    homeward = state.up & first_missing(state.home | reserve)
    lacking = reserve & ~open_pairs(state)
    wanted, more = 0, (parents(waiting | clearing) | twins(homeward)) & lacking
    while more:
        wanted |= more
        more = parents(more) & reserve & ~wanted
    return typed(clearing | (wanted & lacking))


@step
def choices(layout: Words, state: State, support: int) -> Moves:
    """The complete search's moves. After a supporter's move, they must use the place it made."""
    to_pile, to_home = single_moves(layout, state)
    to_pile &= ~supporters(layout, state)
    to_pile |= _wanted_supporters(layout, state) & openings(layout, state).to_pile
    if support & layout[RESERVE]:
        return Moves(to_pile & children(support), to_home & twins(support))
    if support:
        return Moves(to_pile & KINGS, 0)
    return Moves(to_pile, to_home)

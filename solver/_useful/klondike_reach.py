"""Which Klondike cards the draws can reach, and which take-backs may make room."""

from collections.abc import Iterable
from itertools import pairwise

from engine import (
    DECK,
    DRAW,
    Card,
    KlondikePosition,
    builds_on,
    card_of,
    rank,
    suit,
)

_PARENTS = {card: [under for under in DECK if builds_on(card, under)] for card in DECK}


def talon_of(position: KlondikePosition, unseen: frozenset[Card]) -> tuple[dict[Card, int], int]:
    """The draws that bring each known card to the top, and those to an unseen one (0 if none)."""
    draws_to = dict.fromkeys(position.waste[-1:], 0)
    draws = turns = 0
    while position.stock or (position.waste and position.turns_left != 0 and not turns):
        if not unseen.isdisjoint(position.stock[: position.rules.draw]):
            return draws_to, draws + 1
        draws, turns = draws + 1, turns + (not position.stock)
        position = position.play(DRAW)
        if position.waste:
            draws_to.setdefault(position.waste[-1], draws)
    return draws_to, 0


def worth_taking_back(position: KlondikePosition, talon: Iterable[Card]) -> set[Card]:
    """The cards that could hold one in need of a place, or that lie on such a card at home."""
    if position.cards_left == len(position.brought_down):
        return set()  # Only runs are left, and the lowest card can always go home.
    been_home = list(position.foundations)
    for card in position.brought_down:
        been_home[suit(card)] += 1
    in_need = [*talon]
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        run = pile[hidden:]
        in_need += run[:1]
        in_need += (
            over for under, over in pairwise(run) if rank(under) <= been_home[suit(under)] + 1
        )
    worth: set[Card] = set()
    for card in in_need:
        for parent in _PARENTS[card]:
            ranks = range(rank(parent), been_home[suit(parent)] + 1)
            found = {card_of(each, suit(parent)) for each in ranks} - worth
            worth |= found
            in_need += found
    return worth

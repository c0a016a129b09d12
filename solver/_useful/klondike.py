"""A useful Klondike move: the first of the cheapest way to progress.

Progress can never be undone by play: a card uncovered, first seen, taken from the stock, or
home for the first time. Each move suggested makes progress or lowers the cost of the cheapest
way to it, so following the suggestions cannot go round in circles.

Draws and moves between piles do not affect each other, so a way is some preparing moves, some
draws and a last move, and only the preparing moves need a search.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine import (
    DECK,
    DRAW,
    FOUNDATION,
    KING,
    Card,
    KlondikePosition,
    Move,
    builds_on,
    card_of,
    rank,
    suit,
)

_MOST_POSITIONS = 150
_COST_OF_A_LOOK = 2  # On top of its draws: a sure gain nearby comes before an unseen card.

_BUILDERS = {under: [card for card in DECK if builds_on(card, under)] for under in DECK}
_KINGS = [card for card in DECK if rank(card) == KING]


class _Way(NamedTuple):
    cost: int
    first: Move


# Positions, each with the first move of the way to it.
_Layer: TypeAlias = list[tuple[Move | None, KlondikePosition]]


def useful_move(position: KlondikePosition, unseen: frozenset[Card]) -> Move | None:
    draws_to, draws_to_unseen = _talon(position, unseen)
    best = _Way(draws_to_unseen + _COST_OF_A_LOOK, DRAW) if draws_to_unseen else None
    for depth, layer in enumerate(_layers(position, take_backs=True)):
        for first, reached in layer:
            for cost, move in _last_steps(reached, draws_to):
                if best is None or depth + cost < best.cost:
                    best = _Way(depth + cost, first or move)
        if best and best.cost <= depth + 2:
            break
    return best.first if best else _way_back_home(position)


def _way_back_home(position: KlondikePosition) -> Move | None:
    """With nothing new in reach, cards that were brought down may as well go back."""
    for layer in _layers(position, take_backs=False) if position.brought_down else ():
        for first, reached in layer:
            if move := next(_returns_home(reached), None):
                return first or move
    return None


def _talon(position: KlondikePosition, unseen: frozenset[Card]) -> tuple[dict[Card, int], int]:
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


def _places(position: KlondikePosition) -> dict[Card, list[int]]:
    """Where each card could go if it were free to move, its foundation first."""
    places = {
        card_of(top + 1, index): [FOUNDATION]
        for index, top in enumerate(position.foundations)
        if top < KING
    }
    for target, pile in enumerate(position.piles):
        for card in _BUILDERS[pile[-1]] if pile else _KINGS:
            places.setdefault(card, []).append(target)
    return places


def _last_steps(position: KlondikePosition, draws_to: dict[Card, int]) -> Iterator[_Way]:
    """The ways that need no preparing, the soundest first."""
    places = _places(position)
    homes = [move for move in _homes(position) if move.card not in position.brought_down]
    yield from (_Way(1, move) for move in homes if position.is_safe(move))
    piles = sorted(zip(position.hidden, position.piles, strict=True), key=lambda pair: -pair[0])
    for hidden, pile in piles:
        for target in places.get(pile[hidden], ()) if hidden else ():
            if target != FOUNDATION or len(pile) == hidden + 1:
                yield _Way(1, Move(pile[hidden], target))
    yield from (_Way(1, move) for move in homes)
    for card, draws in draws_to.items():
        if card in places:
            yield _Way(draws + 1, DRAW if draws else Move(card, places[card][0]))


def _layers(start: KlondikePosition, *, take_backs: bool) -> Iterator[_Layer]:
    """The positions after no preparing move, after one, and so on.

    Whole layers only: then the search after a suggested move is sure to get as far as this one.
    """
    layer: _Layer = [(None, start)]
    visited = {start.piles}
    while layer:
        yield layer
        last, layer = layer, []
        for first, position in last:
            for move in _preparing_moves(position, take_backs=take_backs):
                after = position.play(move)
                if after.piles not in visited:
                    visited.add(after.piles)
                    layer.append((first or move, after))
            if len(visited) > _MOST_POSITIONS:
                return


def _preparing_moves(position: KlondikePosition, *, take_backs: bool) -> Iterator[Move]:
    """Empty a pile, split a run over a card that can go home, or move to or from a foundation."""
    movable = []
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        if pile and not hidden and rank(pile[0]) != KING:
            movable.append(pile[0])
        run = pile[hidden:]
        movable += (run[at + 1] for at in range(len(run) - 1) if _goes_home(position, run[at]))
    if take_backs:
        movable += (card_of(top, index) for index, top in enumerate(position.foundations) if top)
    places = _places(position)
    for card in movable:
        yield from (Move(card, target) for target in places.get(card, ()) if target != FOUNDATION)
    yield from _returns_home(position)


def _goes_home(position: KlondikePosition, card: Card) -> bool:
    return position.foundations[suit(card)] + 1 == rank(card)


def _homes(position: KlondikePosition) -> Iterator[Move]:
    free = (pile[-1] for pile in position.piles if pile)
    return (Move(card, FOUNDATION) for card in free if _goes_home(position, card))


def _returns_home(position: KlondikePosition) -> Iterator[Move]:
    return (move for move in _homes(position) if move.card in position.brought_down)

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
    DRAW,
    FOUNDATION,
    KING,
    Card,
    KlondikePosition,
    Move,
    card_of,
    rank,
)
from solver._useful.klondike_reach import talon_of, worth_taking_back

_ENOUGH_POSITIONS = 150  # To look for a better way than one already found.
_MOST_POSITIONS = 2_000  # To look for any way at all.
_COST_OF_A_LOOK = 2  # On top of its draws: a sure gain nearby comes before an unseen card.


class _Way(NamedTuple):
    cost: int
    first: Move


# Positions, each with the first move of the way to it.
_Layer: TypeAlias = list[tuple[Move | None, KlondikePosition]]


def useful_move(position: KlondikePosition, unseen: frozenset[Card]) -> Move | None:
    draws_to, draws_to_unseen = talon_of(position, unseen)
    best = _Way(draws_to_unseen + _COST_OF_A_LOOK, DRAW) if draws_to_unseen else None
    searched: _Layer = []
    for depth, layer in enumerate(_layers(position, worth_taking_back(position, draws_to))):
        searched += layer
        for first, reached in layer:
            for cost, move in _last_steps(reached, draws_to):
                if best is None or depth + cost < best.cost:
                    best = _Way(depth + cost, first or move)
        if best and (best.cost <= depth + 2 or len(searched) > _ENOUGH_POSITIONS):
            break
    return best.first if best else _way_back_home(position, searched)


def _way_back_home(position: KlondikePosition, searched: _Layer) -> Move | None:
    """With nothing new in reach, as many cards as can may as well go back home."""
    if len(searched) > _MOST_POSITIONS:
        # The best of a part changes with every move, so a take-back might be undone by the next.
        searched = [each for layer in _layers(position, set()) for each in layer]
    return min(searched, key=lambda each: each[1].cards_left)[0]


def _last_steps(position: KlondikePosition, draws_to: dict[Card, int]) -> Iterator[_Way]:
    """The ways that need no preparing, the soundest first."""
    places = position.places()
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


def _layers(start: KlondikePosition, take_backs: set[Card]) -> Iterator[_Layer]:
    """The positions after no preparing move, after one, and so on.

    Whole layers only: then the search after a suggested move is sure to get as far as this one.
    """
    layer: _Layer = [(None, start)]
    visited = {frozenset(start.piles)}  # Which pile lies where makes no difference.
    while layer:
        yield layer
        if len(visited) > _MOST_POSITIONS:
            return
        last, layer = layer, []
        for first, position in last:
            for move in _preparing_moves(position, take_backs):
                after = position.play(move)
                if (piles := frozenset(after.piles)) not in visited:
                    visited.add(piles)
                    layer.append((first or move, after))


def _preparing_moves(position: KlondikePosition, take_backs: set[Card]) -> Iterator[Move]:
    """Empty a pile, split a run over a card that can go home, or move to or from a foundation."""
    movable = []
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        if pile and not hidden and rank(pile[0]) != KING:
            movable.append(pile[0])
        run = pile[hidden:]
        movable += (run[at + 1] for at in range(len(run) - 1) if position.goes_home(run[at]))
    tops = (card_of(top, index) for index, top in enumerate(position.foundations) if top)
    movable += filter(take_backs.__contains__, tops)
    places = position.places()
    for card in movable:
        yield from (Move(card, target) for target in places.get(card, ()) if target != FOUNDATION)
    yield from _returns_home(position)


def _homes(position: KlondikePosition) -> Iterator[Move]:
    free = (pile[-1] for pile in position.piles if pile)
    return (Move(card, FOUNDATION) for card in free if position.goes_home(card))


def _returns_home(position: KlondikePosition) -> Iterator[Move]:
    return (move for move in _homes(position) if move.card in position.brought_down)

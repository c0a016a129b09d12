"""What a player knows of a position, and the ways that the rest might lie."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from math import factorial
from typing import Any, Self, TypeAlias, cast

from engine import DECK, Card, Cards, Position, shuffled
from solver.judging._views import read_view

# For each unseen card's stand-in, the card that lies there in one way of dealing them.
World: TypeAlias = dict[Card, Card]


@dataclass(frozen=True, slots=True)
class Sight:
    """A position with its unseen cards put in deck order, so nothing after this can use them."""

    position: Position
    unseen: frozenset[Card]

    @classmethod
    def of(cls, position: Position, unseen: frozenset[Card]) -> Self:
        places = (card for card in position.face_down() if card in unseen)
        stand_ins = dict(zip(places, _among(DECK, unseen), strict=True))
        return cls(in_world(position, stand_ins), unseen)

    @classmethod
    def from_view(cls, view: Mapping[str, Any]) -> Self:
        """From the `view` of a game's socket, or of `Run.view()`. Raises ``MalformedError``."""
        return cls.of(*read_view(view))

    def is_covered_by(self, count: int) -> bool:
        """Whether this many worlds are all that there are."""
        return factorial(len(self.unseen)) <= count

    def worlds(self, count: int, first: int = 0) -> list[World]:
        """Numbered shuffles of the unseen cards, or every order of them if that is no more."""
        places = _among(DECK, self.unseen)
        if self.is_covered_by(count):
            orders = list(permutations(places))
        else:
            orders = [_among(_shuffle(n), self.unseen) for n in range(first, first + count)]
        return [dict(zip(places, order, strict=True)) for order in orders]


def in_world(position: Position, world: World) -> Position:
    def dealt(cards: Cards) -> Cards:
        return tuple(map(world.get, cards, cards))

    piles = tuple(map(dealt, position.piles))
    cards = {"piles": piles, "stock": dealt(position.stock), "waste": dealt(position.waste)}
    return cast(Position, replace(cast(Any, position), **cards))


def _among(cards: Cards, wanted: frozenset[Card]) -> Cards:
    return tuple(filter(wanted.__contains__, cards))


@cache
def _shuffle(number: int) -> Cards:
    # The same for every position, so that an estimate moves with the game and not with the dice.
    return shuffled(random.Random(f"world {number}"))

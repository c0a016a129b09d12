"""Reading a position back from what a player is shown of it.

The kernels check no bounds, so a view that no game could have shown is refused here.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, cast

from engine import (
    DECK,
    HIDDEN,
    SUITS,
    Card,
    Cards,
    KlondikePosition,
    MalformedError,
    Position,
    builds_on,
    card_of,
    rules_for,
    whole_deck,
)


def read_view(view: Mapping[str, Any]) -> tuple[Position, frozenset[Card]]:
    """The position, with stand-ins for its hidden cards, and which cards those are."""
    try:
        return _read(view)
    except (LookupError, TypeError, ValueError) as error:
        raise MalformedError("That is not the view of a game.") from error


def _read(view: Mapping[str, Any]) -> tuple[Position, frozenset[Card]]:
    start = rules_for(**view["rules"]).start(DECK)
    own = _klondike_parts(view) if isinstance(start, KlondikePosition) else {}
    counts = enumerate(own.get("foundations", ()))
    home = [card_of(rank + 1, suit) for suit, count in counts for rank in range(count)]
    places = [view["stock_seen"], view["waste"], *view["piles"]]
    unseen = frozenset(DECK).difference(home, *places)
    stand_ins = [card for card in DECK if card in unseen]
    stock, waste, *piles = (
        tuple(stand_ins.pop() if card == HIDDEN else card for card in place) for place in places
    )
    whole_deck(tuple(chain(home, stock, waste, *piles)))
    position = replace(cast(Any, start), piles=tuple(piles), stock=stock, waste=waste, **own)
    if not (unseen <= set(position.face_down()) and _could_follow(start, position)):
        raise ValueError("No play leads to it.")
    return position, unseen


def _klondike_parts(view: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "hidden": tuple(pile.count(HIDDEN) for pile in view["piles"]),
        "foundations": tuple(view["foundations"][suit] for suit in SUITS),
        "turns_left": view["passes_left"],
        "score": view["score"],
        "brought_down": tuple(view["brought_down"]),
    }


def _could_follow(start: Any, position: Any) -> bool:
    piles = list(zip(position.piles, start.piles, strict=True))
    if not isinstance(position, KlondikePosition):
        have_shrunk = all(len(now) <= len(then) for now, then in piles)
        return have_shrunk and len(position.stock) <= len(start.stock) and bool(position.waste)
    passes = [None] if start.turns_left is None else range(start.turns_left + 1)
    return (
        position.turns_left in passes
        and min(position.foundations) >= 0
        and len(position.stock + position.waste) <= len(start.stock)
        and all(map(_is_a_pile, position.piles, position.hidden, start.hidden))
    )


def _is_a_pile(pile: Cards, hidden: int, most_hidden: int) -> bool:
    is_a_run = all(builds_on(card, under) for under, card in pairwise(pile[hidden:]))
    return is_a_run and hidden <= min(most_hidden, max(0, len(pile) - 1))

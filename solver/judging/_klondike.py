"""Klondike's choices.

Single moves cannot be compared by sampling: one that only waits keeps every win of every world,
so it would beat any decision. A plan therefore runs on to progress that play cannot undo: a card
uncovered, first seen, taken from the stock or sent home.
"""

from collections.abc import Iterator

from engine import DRAW, FOUNDATION, KING, Card, KlondikePosition, Line, Move, rank
from solver._useful.klondike_reach import talon_of

_MOST_PLANS = 10


def is_idle(position: KlondikePosition, move: Move) -> bool:
    if move != DRAW:
        return position.is_safe(move)
    comes_round = not position.stock or len(position.waste) % position.rules.draw == 0
    return position.turns_left is None and comes_round


def plans(position: KlondikePosition, unseen: frozenset[Card]) -> list[Line]:
    draws_to, draws_to_unseen = talon_of(position, unseen)
    direct = _direct_plans(position, draws_to)
    found = list(direct.values())
    if draws_to_unseen:
        look = (DRAW,) * draws_to_unseen
        found.insert(sum(plan[-1].card not in draws_to for plan in found), look)
    for move in _preparing_moves(position):
        opened = _direct_plans(position.play(move), draws_to)
        found += ((move, *opened[aim]) for aim in opened if aim not in direct)
        direct |= opened
    return found[:_MOST_PLANS]


def _direct_plans(
    position: KlondikePosition, draws_to: dict[Card, int]
) -> dict[tuple[Card | None, bool], Line]:
    """By card, and whether it goes home. Which of two piles takes it can be changed later."""
    covering = {
        pile[hidden]: hidden
        for pile, hidden in zip(position.piles, position.hidden, strict=True)
        if hidden
    }
    moves = [
        move
        for move in position.legal_moves()
        if move.card in covering or (move.target == FOUNDATION and _is_new_home(position, move))
        if move.card not in draws_to
    ]
    moves.sort(key=lambda move: -covering.get(move.card or "", 0))
    lines: list[Line] = [(move,) for move in moves]
    places = position.places()
    for card, draws in draws_to.items():
        lines += ((*(DRAW,) * draws, Move(card, to)) for to in places.get(card, ()))
    found: dict[tuple[Card | None, bool], Line] = {}
    for line in lines:
        found.setdefault((line[-1].card, line[-1].target == FOUNDATION), line)
    return found


def _is_new_home(position: KlondikePosition, move: Move) -> bool:
    return move.card not in position.brought_down


def _preparing_moves(position: KlondikePosition) -> Iterator[Move]:
    """Moves that are no progress: a run split, a pile emptied, or a card brought down or back."""
    settled = {*position.waste[-1:]}
    for pile, hidden in zip(position.piles, position.hidden, strict=True):
        if hidden or (pile and rank(pile[0]) == KING):
            settled.add(pile[hidden])
    for move in position.legal_moves():
        goes_home_anew = move.target == FOUNDATION and _is_new_home(position, move)
        if move.card and move.card not in settled and not goes_home_anew:
            yield move

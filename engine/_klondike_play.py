"""What each Klondike move needs, does and scores."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine._cards import DECK, KING, Card, Cards, card_of, is_red, rank, suit
from engine._errors import IllegalError, MalformedError
from engine._moves import FOUNDATION, Move
from engine._refusals import refusal

if TYPE_CHECKING:
    from engine._klondike import KlondikePosition

POINTS_HOME = 10
POINTS_FROM_WASTE = 5
POINTS_UNCOVER = 5
POINTS_TAKE_BACK = -15
POINTS_NEW_PASS = -100


def builds_on(card: Card, under: Card) -> bool:
    return rank(card) + 1 == rank(under) and is_red(card) != is_red(under)


_BUILDERS = {under: [card for card in DECK if builds_on(card, under)] for under in DECK}
_KINGS = [card for card in DECK if rank(card) == KING]
_SUIT_AND_RANK = {card: (suit(card), rank(card)) for card in DECK}


def taken_by(pile: Cards) -> Sequence[Card]:
    """The cards that may be laid on this pile."""
    return _BUILDERS[pile[-1]] if pile else _KINGS


def is_next_home(card: Card, foundations: Sequence[int]) -> bool:
    card_suit, card_rank = _SUIT_AND_RANK[card]
    return foundations[card_suit] + 1 == card_rank


class Play:
    """A copy of a position that moves change in place, so that a line makes only one new position.

    After an illegal move it is of no more use.
    """

    def __init__(self, position: "KlondikePosition") -> None:
        self.draw = position.rules.draw
        self.piles = [*position.piles]
        self.hidden = [*position.hidden]
        self.talon = [*position.waste, *position.stock]
        self.drawn = len(position.waste)  # How many of the talon's cards are the waste.
        self.foundations = [*position.foundations]
        self.turns_left = position.turns_left
        self.score = position.score
        self.brought_down = position.brought_down
        # The piles of the cards that these moves laid or turned up, to save searching for them.
        self._known: dict[Card, int] = {}

    def follow(self, line: Iterable[Move]) -> None:
        talon, draw = self.talon, self.draw
        for move in line:
            card = move.card
            if card is None:
                in_stock = len(talon) - self.drawn
                if in_stock:
                    self.drawn += draw if in_stock > draw else in_stock
                else:
                    self._turn_waste_over()
            else:
                target = move.target
                if target is None or not 0 <= target <= FOUNDATION:
                    raise MalformedError(f"{move} is not a Klondike move: it names no place to go.")
                run = self._lift(card, target)
                if target == FOUNDATION:
                    self._send_home(run)
                else:
                    self._build(run, target)

    def _turn_waste_over(self) -> None:
        if not self.drawn:
            raise refusal("nothing_to_draw")
        if self.turns_left == 0:
            raise refusal("last_pass")
        if self.turns_left is not None:
            self.turns_left -= 1
        if self.draw == 1:
            self.score = max(0, self.score + POINTS_NEW_PASS)
        self.drawn = 0

    def _lift(self, card: Card, target: int) -> Cards:
        """Take up the card, with any that lie on it."""
        source = self._known.pop(card, None)
        if source is None:
            if self.drawn and self.talon[self.drawn - 1] == card:
                self.drawn -= 1
                del self.talon[self.drawn]
                if target != FOUNDATION:
                    self.score += POINTS_FROM_WASTE
                return (card,)
            source = self._pile_showing(card)
            if source is None:
                return self._take_back(card, target)
        if source == target:
            raise refusal("already_there", card=card)
        pile = self.piles[source]
        depth = pile.index(card)
        self.piles[source] = pile[:depth]
        if depth and depth == self.hidden[source]:
            self.hidden[source] = depth - 1
            self._known[pile[depth - 1]] = source
            self.score += POINTS_UNCOVER
        return pile[depth:]

    def _pile_showing(self, card: Card) -> int | None:
        for index, pile in enumerate(self.piles):
            if card in pile and pile.index(card) >= self.hidden[index]:
                return index
        return None

    def _take_back(self, card: Card, target: int) -> Cards:
        if self.foundations[suit(card)] != rank(card):
            raise self._out_of_reach(card)
        if target == FOUNDATION:
            raise refusal("already_home", card=card)
        self.foundations[suit(card)] -= 1
        self.brought_down += (card,)
        self.score = max(0, self.score + POINTS_TAKE_BACK)
        return (card,)

    def _out_of_reach(self, card: Card) -> IllegalError:
        if card in self.talon[: self.drawn]:
            return refusal("under_waste")
        if rank(card) < self.foundations[suit(card)]:
            return refusal("under_foundation")
        # One answer for the stock and the piles, or asking would tell where a hidden card lies.
        return refusal("not_face_up")

    def _send_home(self, run: Cards) -> None:
        card = run[0]
        if len(run) > 1:
            raise refusal("one_at_a_time", card=card)
        card_suit, card_rank = _SUIT_AND_RANK[card]
        if not is_next_home(card, self.foundations):
            wanted = card_of(self.foundations[card_suit] + 1, card_suit)
            raise refusal("needs_card", card=wanted)
        self.foundations[card_suit] = card_rank
        self.score += POINTS_HOME
        if card in self.brought_down:
            self.brought_down = tuple(other for other in self.brought_down if other != card)

    def _build(self, run: Cards, target: int) -> None:
        pile = self.piles[target]
        if run[0] not in taken_by(pile):
            raise _misfit(pile)
        self.piles[target] = pile + run
        for card in run:
            self._known[card] = target


def _misfit(pile: Cards) -> IllegalError:
    if not pile:
        return refusal("needs_king")
    under = pile[-1]
    if rank(under) == 1:
        return refusal("on_an_ace")
    code = "needs_black" if is_red(under) else "needs_red"
    return refusal(code, card=under, rank=rank(under) - 1)

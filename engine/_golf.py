"""Golf: clear seven open columns onto one pile, a rank up or down at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from engine._base import Position, Rules
from engine._cards import ACE, DECK, KING, Card, Cards, rank, whole_deck
from engine._errors import IllegalError, MalformedError
from engine._moves import DRAW, PILES, Move
from engine._refusals import refusal

COLUMN_HEIGHT = 5
TABLE_CARDS = PILES * COLUMN_HEIGHT


@dataclass(frozen=True, slots=True)
class GolfRules(Rules):
    wrap: bool = False

    game = "golf"
    title = "Golf"
    announces_no_win = True
    figures = {"PILES": PILES, "COLUMN_HEIGHT": COLUMN_HEIGHT, "TABLE_CARDS": TABLE_CARDS}
    _notation = {str(move): move for move in (DRAW, *map(Move, DECK))}
    _notation_help = "write d to draw, or a card such as 7H"

    def __post_init__(self) -> None:
        if not isinstance(self.wrap, bool):
            raise MalformedError("Golf's wrap is true or false.")

    @classmethod
    def variants(cls) -> tuple[Self, ...]:
        return cls(), cls(wrap=True)

    @property
    def key(self) -> str:
        return f"golf-{self.label}"

    @property
    def label(self) -> str:
        return "wrap" if self.wrap else "classic"

    def start(self, deal: Cards) -> "GolfPosition":
        deal = whole_deck(deal)
        columns = tuple(
            deal[at : at + COLUMN_HEIGHT] for at in range(0, TABLE_CARDS, COLUMN_HEIGHT)
        )
        return GolfPosition(self, columns, deal[TABLE_CARDS + 1 :], (deal[TABLE_CARDS],))

    def joins(self, one_rank: int, other_rank: int) -> bool:
        gap = abs(one_rank - other_rank)
        return gap == 1 or (self.wrap and gap == KING - ACE)


@dataclass(frozen=True, slots=True)
class GolfPosition(Position):
    rules: GolfRules
    piles: tuple[Cards, ...]
    stock: Cards
    waste: Cards

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.piles))

    @property
    def key(self) -> str:
        heights = "".join(str(len(column)) for column in self.piles)
        return f"{heights}/{len(self.stock)}/{self.waste[-1][0]}"

    def face_down(self) -> Cards:
        return self.stock

    def table(self) -> dict[str, Any]:
        return {
            "piles": [list(column) for column in self.piles],
            "stock": len(self.stock),
            "waste": list(self.waste),
            "passes_left": None,
        }

    def legal_moves(self) -> Iterator[Move]:
        yield from (Move(column[-1]) for column in self.piles if column and self._fits(column[-1]))
        if self.stock:
            yield DRAW

    def play(self, move: Move) -> Self:
        card = move.card
        if card is None:
            if not self.stock:
                raise refusal("deck_empty")
            return type(self)(self.rules, self.piles, self.stock[1:], (*self.waste, self.stock[0]))
        source = self._pile_of(card)
        if source is None:
            raise refusal("not_in_column")
        column = self.piles[source]
        if column[-1] != card:
            raise refusal("not_free", card=card)
        if not self._fits(card):
            raise self._misfit()
        piles = (*self.piles[:source], column[:-1], *self.piles[source + 1 :])
        return type(self)(self.rules, piles, self.stock, (*self.waste, card))

    def _fits(self, card: Card) -> bool:
        return self.rules.joins(rank(card), rank(self.waste[-1]))

    def _misfit(self) -> IllegalError:
        top = self.waste[-1]
        one, *others = (each for each in range(ACE, KING + 1) if self.rules.joins(each, rank(top)))
        if others:
            return refusal("needs_either_rank", card=top, one=one, other=others[0])
        return refusal("needs_rank", card=top, one=one)

"""Klondike: build four suits from ace to king, by way of seven piles and a stock."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from engine._base import Position, Rules
from engine._cards import (
    DECK,
    HIDDEN,
    KING,
    SUITS,
    Card,
    Cards,
    card_name,
    card_of,
    is_red,
    rank,
    rank_name,
    suit,
    whole_deck,
)
from engine._errors import IllegalError, MalformedError
from engine._moves import DRAW, FOUNDATION, PILES, Move

POINTS_HOME = 10
POINTS_FROM_WASTE = 5
POINTS_UNCOVER = 5
POINTS_TAKE_BACK = -15
POINTS_NEW_PASS = -100
WIN_BONUS = 700_000
WIN_BONUS_LEAST_SECONDS = 30

_SATURDAY = 6
_PLACINGS = [Move(card, target) for card in DECK for target in range(FOUNDATION + 1)]


@dataclass(frozen=True, slots=True)
class KlondikeRules(Rules):
    draw: int = 1
    passes: int | None = None  # None is unlimited.

    game = "klondike"
    title = "Klondike"
    figures = {
        "PILES": PILES,
        "POINTS_HOME": POINTS_HOME,
        "POINTS_FROM_WASTE": POINTS_FROM_WASTE,
        "POINTS_UNCOVER": POINTS_UNCOVER,
        "POINTS_TAKE_BACK": POINTS_TAKE_BACK,
        "POINTS_NEW_PASS": POINTS_NEW_PASS,
        "WIN_BONUS": WIN_BONUS,
        "WIN_BONUS_LEAST_SECONDS": WIN_BONUS_LEAST_SECONDS,
    }
    _notation = {str(move): move for move in (DRAW, *_PLACINGS)}
    _notation_help = "write d to draw, 7H>3 to move to a pile (1 to 7) or 7H>f to send a card home"

    def __post_init__(self) -> None:
        if type(self.draw) is not int or self.draw not in (1, 3):
            raise MalformedError("Klondike's draw is 1 or 3.")
        if self.passes is not None and (type(self.passes), self.passes) != (int, 3):
            raise MalformedError("Klondike's passes are 3, or left out for unlimited.")

    @classmethod
    def variants(cls) -> tuple[Self, ...]:
        return tuple(cls(draw, passes) for passes in (None, 3) for draw in (1, 3))

    @classmethod
    def daily(cls, day: date) -> Self:
        return cls(draw=3 if day.isoweekday() >= _SATURDAY else 1)

    @property
    def key(self) -> str:
        return f"klondike-draw{self.draw}" + (f"-passes{self.passes}" if self.passes else "")

    @property
    def label(self) -> str:
        draw = "draw one" if self.draw == 1 else "draw three"
        return f"{draw}, three passes" if self.passes else draw

    def start(self, deal: Cards) -> "KlondikePosition":
        deal = whole_deck(deal)
        ends = [size * (size + 1) // 2 for size in range(PILES + 1)]
        return KlondikePosition(
            rules=self,
            piles=tuple(deal[ends[index] : ends[index + 1]] for index in range(PILES)),
            hidden=tuple(range(PILES)),
            stock=deal[ends[-1] :],
            waste=(),
            foundations=(0,) * len(SUITS),
            turns_left=self.passes - 1 if self.passes else None,
        )


def builds_on(card: Card, under: Card) -> bool:
    return rank(card) + 1 == rank(under) and is_red(card) != is_red(under)


_BUILDERS = {under: [card for card in DECK if builds_on(card, under)] for under in DECK}
_KINGS = [card for card in DECK if rank(card) == KING]


def _with(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])


@dataclass(frozen=True, slots=True)
class KlondikePosition(Position):
    rules: KlondikeRules
    piles: tuple[Cards, ...]
    hidden: tuple[int, ...]  # How many of each pile's cards are face down.
    stock: Cards
    waste: Cards
    foundations: tuple[int, ...]  # How many cards are home, in the order of SUITS.
    turns_left: int | None  # How often the waste may still be turned over; None is unlimited.
    score: int = 0
    brought_down: Cards = ()  # Cards on the piles that the player took back from a foundation.

    @property
    def cards_left(self) -> int:
        return len(DECK) - sum(self.foundations)

    @property
    def key(self) -> str:
        places = ("".join(cards) for cards in (*self.piles, self.stock, self.waste))
        return f"{'/'.join(places)}/{''.join(map(str, self.hidden))}/{self.turns_left}"

    def face_down(self) -> Cards:
        cards = self.stock
        for pile, hidden in zip(self.piles, self.hidden, strict=True):
            cards += pile[:hidden]
        return cards

    def table(self) -> dict[str, Any]:
        return {
            "piles": [
                [HIDDEN] * hidden + list(pile[hidden:])
                for pile, hidden in zip(self.piles, self.hidden, strict=True)
            ],
            "stock": len(self.stock),
            "waste": list(self.waste),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "passes_left": self.turns_left,
            "score": self.score,
            "brought_down": list(self.brought_down),
        }

    def final_score(self, elapsed_ms: int) -> int:
        seconds = max(WIN_BONUS_LEAST_SECONDS, elapsed_ms // 1000)
        return self.score + (WIN_BONUS // seconds if self.won else 0)

    def is_safe(self, move: Move) -> bool:
        """Nothing needs the card: what could lie on it, and on that, can go home instead."""
        card = move.card
        if card is None or move.target != FOUNDATION or card in self.brought_down:
            return False
        if card in self.waste and self.rules.draw > 1:
            return False  # Taking it would shift every later draw.
        return all(
            height >= rank(card) - (3 if is_red(card_of(1, other)) == is_red(card) else 2)
            for other, height in enumerate(self.foundations)
        )

    def places(self) -> dict[Card, list[int]]:
        """Where each card could go if it were free to move, its foundation first."""
        places = {
            card_of(top + 1, index): [FOUNDATION]
            for index, top in enumerate(self.foundations)
            if top < KING
        }
        for target, pile in enumerate(self.piles):
            for card in _BUILDERS[pile[-1]] if pile else _KINGS:
                places.setdefault(card, []).append(target)
        return places

    def legal_moves(self) -> Iterator[Move]:
        free = [*self.waste[-1:], *(pile[-1] for pile in self.piles if pile)]
        yield from (Move(card, FOUNDATION) for card in free if self.goes_home(card))
        movable = [*self.waste[-1:]]
        for pile, hidden in zip(self.piles, self.hidden, strict=True):
            movable += pile[hidden:]
        movable += (card_of(top, index) for index, top in enumerate(self.foundations) if top)
        places = self.places()
        for card in filter(places.__contains__, movable):
            yield from (Move(card, target) for target in places[card] if target != FOUNDATION)
        if self.stock or (self.waste and self.turns_left != 0):
            yield DRAW

    def play(self, move: Move) -> Self:
        if move.card is None:
            return self._draw() if self.stock else self._turn_waste_over()
        if move.target is None or not 0 <= move.target <= FOUNDATION:
            raise MalformedError(f"{move} is not a Klondike move: it names no place to go.")
        return self._place(move.card, move.target)

    def _draw(self) -> Self:
        count = self.rules.draw
        waste = self.waste + self.stock[:count]
        return self._with_talon(self.stock[count:], waste, self.turns_left, self.score)

    def _turn_waste_over(self) -> Self:
        if not self.waste:
            raise IllegalError("The stock and the waste are both empty.")
        if self.turns_left == 0:
            raise IllegalError("That was the last pass: the waste cannot be turned over again.")
        turns_left = None if self.turns_left is None else self.turns_left - 1
        points = POINTS_NEW_PASS if self.rules.draw == 1 else 0
        return self._with_talon(self.waste, (), turns_left, max(0, self.score + points))

    def _with_talon(self, stock: Cards, waste: Cards, turns_left: int | None, score: int) -> Self:
        # Spelled out, as dataclasses.replace() would treble the cost of the commonest move.
        return type(self)(
            self.rules,
            self.piles,
            self.hidden,
            stock,
            waste,
            self.foundations,
            turns_left,
            score,
            self.brought_down,
        )

    def _place(self, card: Card, target: int) -> Self:
        piles, hidden, waste, foundations = self.piles, self.hidden, self.waste, self.foundations
        brought_down = self.brought_down
        run: Cards = (card,)
        points = 0
        source = self._pile_of(card)
        if source is not None and (depth := piles[source].index(card)) >= hidden[source]:
            if source == target:
                raise IllegalError(f"The {card_name(card)} is on that pile already.")
            run = piles[source][depth:]
            piles = _with(piles, source, piles[source][:depth])
            if 0 < depth == hidden[source]:
                hidden = _with(hidden, source, depth - 1)
                points = POINTS_UNCOVER
        elif waste and waste[-1] == card:
            waste = waste[:-1]
            points = 0 if target == FOUNDATION else POINTS_FROM_WASTE
        elif foundations[suit(card)] == rank(card):
            if target == FOUNDATION:
                raise IllegalError(f"The {card_name(card)} is home already.")
            foundations = _with(foundations, suit(card), rank(card) - 1)
            brought_down += run
            points = POINTS_TAKE_BACK
        else:
            raise self._out_of_reach(card)

        if target == FOUNDATION:
            self._check_home(run)
            foundations = _with(foundations, suit(card), rank(card))
            brought_down = tuple(other for other in brought_down if other != card)
            points += POINTS_HOME
        else:
            self._check_pile(card, target)
            piles = _with(piles, target, piles[target] + run)
        score = max(0, self.score + points)
        return type(self)(
            self.rules,
            piles,
            hidden,
            self.stock,
            waste,
            foundations,
            self.turns_left,
            score,
            brought_down,
        )

    def goes_home(self, card: Card) -> bool:
        """Whether its foundation needs this card next."""
        return self.foundations[suit(card)] + 1 == rank(card)

    def _out_of_reach(self, card: Card) -> IllegalError:
        if card in self.waste:
            return IllegalError("Only the top card of the waste plays.")
        if rank(card) < self.foundations[suit(card)]:
            return IllegalError("Only the top card of a foundation can come back.")
        # One answer for the stock and the piles, or asking would tell where a hidden card lies.
        return IllegalError("That card is not face up.")

    def _check_home(self, run: Cards) -> None:
        card = run[0]
        if len(run) > 1:
            raise IllegalError(f"The {card_name(card)} is covered: cards go home one at a time.")
        if not self.goes_home(card):
            wanted = card_of(self.foundations[suit(card)] + 1, suit(card))
            raise IllegalError(f"That foundation needs the {card_name(wanted)} next.")

    def _check_pile(self, card: Card, target: int) -> None:
        pile = self.piles[target]
        if not pile:
            if rank(card) != KING:
                raise IllegalError("Only a king can fill an empty pile.")
        elif not builds_on(card, pile[-1]):
            under = pile[-1]
            if rank(under) == 1:
                raise IllegalError("Nothing can be built on an ace.")
            wanted = f"{'black' if is_red(under) else 'red'} {rank_name(rank(under) - 1)}"
            raise IllegalError(f"Only a {wanted} goes on the {card_name(under)}.")

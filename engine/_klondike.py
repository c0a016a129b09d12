"""Klondike: build four suits from ace to king, by way of seven piles and a stock."""

from collections.abc import Iterable, Iterator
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
    card_of,
    is_red,
    rank,
    whole_deck,
)
from engine._errors import MalformedError
from engine._klondike_play import (
    POINTS_FROM_WASTE,
    POINTS_HOME,
    POINTS_NEW_PASS,
    POINTS_TAKE_BACK,
    POINTS_UNCOVER,
    Play,
    is_next_home,
    taken_by,
)
from engine._moves import DRAW, FOUNDATION, PILES, Move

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
            for card in taken_by(pile):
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
        return self.play_line((move,))

    def play_line(self, line: Iterable[Move]) -> Self:
        play = Play(self)
        play.follow(line)
        talon = tuple(play.talon)
        return type(self)(
            self.rules,
            tuple(play.piles),
            tuple(play.hidden),
            talon[play.drawn :],
            talon[: play.drawn],
            tuple(play.foundations),
            play.turns_left,
            play.score,
            play.brought_down,
        )

    def goes_home(self, card: Card) -> bool:
        """Whether its foundation needs this card next."""
        return is_next_home(card, self.foundations)

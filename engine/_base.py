"""What every solitaire provides: a rule set, and immutable positions under it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from datetime import date
from typing import Any, ClassVar, Self

from engine._cards import Card, Cards
from engine._errors import IllegalError, MalformedError
from engine._moves import Line, Move


@dataclass(frozen=True, slots=True)
class Rules(ABC):
    """A game with its options chosen. The dataclass's fields are the options."""

    game: ClassVar[str]
    title: ClassVar[str]
    announces_no_win: ClassVar[bool] = False  # Players are told beforehand if a deal has no win.
    figures: ClassVar[Mapping[str, int]] = {}  # The numbers in its rules, for help pages to quote.
    _notation: ClassVar[Mapping[str, Move]]
    _notation_help: ClassVar[str]

    @classmethod
    @abstractmethod
    def variants(cls) -> tuple[Self, ...]:
        """Every rule set of this game, the default first."""

    @classmethod
    def daily(cls, day: date) -> Self:
        """The rule set of that date's daily."""
        return cls()

    @property
    @abstractmethod
    def key(self) -> str:
        """A stable name for storage and URLs, such as ``golf-wrap``."""

    @property
    @abstractmethod
    def label(self) -> str:
        """The options in words, such as "draw three, three passes"."""

    @abstractmethod
    def start(self, deal: Cards) -> "Position":
        """The deal laid out, before any move. Raises ``MalformedError`` if it is no whole deck."""

    def options(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def as_dict(self) -> dict[str, Any]:
        return {"game": self.game, **self.options()}

    def parse_move(self, text: str) -> Move:
        try:
            return self._notation[text]
        except KeyError:
            raise MalformedError(
                f"{text[:20]!r} is not a {self.title} move: {self._notation_help}."
            ) from None

    def parse_line(self, text: str) -> Line:
        return tuple(map(self.parse_move, text.split()))


class Position(ABC):
    """Where all 52 cards lie, hidden ones included. Playing a move makes a new position."""

    __slots__ = ()

    rules: Rules
    piles: tuple[Cards, ...]  # Each from its buried card to its free one.
    stock: Cards  # The next card to be drawn first.
    waste: Cards  # The top card last.

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The position after the move. Raises ``IllegalError``, saying why, if it is forbidden."""

    @abstractmethod
    def legal_moves(self) -> Iterator[Move]: ...

    @property
    @abstractmethod
    def cards_left(self) -> int:
        """How many cards stand between the player and a win."""

    @property
    @abstractmethod
    def key(self) -> str:
        """Equal for two positions of a game exactly when the same lines can be played from them."""

    @abstractmethod
    def face_down(self) -> Cards:
        """The cards that the player cannot see now."""

    @abstractmethod
    def table(self) -> dict[str, Any]:
        """The position as it looks to the player, ready for JSON."""

    @property
    def won(self) -> bool:
        return self.cards_left == 0

    def is_safe(self, move: Move) -> bool:
        """Whether this legal move may be made for the player, since it can never lose the game."""
        return False

    def final_score(self, elapsed_ms: int) -> int | None:
        """The score with any bonus for a win, or None in a game that keeps no score."""
        return None

    def play_line(self, line: Iterable[Move]) -> Self:
        position = self
        for move in line:
            position = position.play(move)
        return position

    def is_won_by(self, line: Iterable[Move]) -> bool:
        try:
            return self.play_line(line).won
        except IllegalError:
            return False

    def _pile_of(self, card: Card) -> int | None:
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        return None

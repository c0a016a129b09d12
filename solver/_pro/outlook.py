"""What a game's policy must offer the pro."""

from typing import NamedTuple, Protocol

from engine import Card, Line, Position
from solver._pro.lanes import Floats, Words


class Outcomes(NamedTuple):
    """Each has a row for each world, and a column for each first choice."""

    wins: Floats  # From 0 to 1.
    strokes: Floats
    consolation: Floats | float  # A little more for a loss that got further.


class Outlook(Protocol):
    """One position, whose unseen cards are stand-ins."""

    stroke: float  # The share of a win that one stroke is worth.
    trust: float  # How many won play-outs one unit of the policy's merit is worth.
    doubt: float  # An option whose merit is further than this behind the best is not played out.
    slight: float  # The share of a win that an option must stand to gain, to stay in the race.
    rounds: tuple[int, ...]  # The worlds that the pro plays in each round of a decision.

    def __init__(
        self, position: Position, unseen: frozenset[Card], *, glance: bool = False
    ) -> None:
        """A glance may give rougher merits for less work, and plays nothing out."""

    def merits(self) -> Floats:
        """What the policy thinks of each option, in natural logs."""

    def play_out(self, options: Words, world: int, worlds: int) -> Outcomes:
        """Start with each option, in so many worlds from this number on."""

    def chances(self, world: int, worlds: int) -> Floats:
        """Whether the policy wins each world, when it makes the first choice too."""

    def plan(self, option: int) -> Line:
        """The option's moves, which go no further than the first to show a card."""

"""What the readers of the formats have in common."""

from abc import ABC, abstractmethod

from engine import Cards, Rules
from solver._readers.source import Line


class Draft(ABC):
    """One deal in one format, gathered a line at a time."""

    def __init__(self, rules: Rules, line: int) -> None:
        self.rules = rules
        self.line = line  # Where it begins.
        self.label = ""

    @abstractmethod
    def add(self, line: Line) -> str:
        """Take in a line, and return any end of it that comes after this deal."""

    @property
    @abstractmethod
    def complete(self) -> bool: ...

    @abstractmethod
    def deal(self) -> Cards:
        """The deal, or a ``MalformedError`` that says what is wrong with it."""

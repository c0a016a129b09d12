"""Moves and their notation: ``d``, ``7H``, ``7H>3`` and ``7H>f``."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from engine._cards import Card

PILES = 7
FOUNDATION = PILES


class Move(NamedTuple):
    card: Card | None = None
    # A pile counted from 0, or FOUNDATION. None where the card has only one place to go.
    target: int | None = None

    def __str__(self) -> str:
        if self.card is None:
            return "d"
        if self.target is None:
            return self.card
        return f"{self.card}>{'f' if self.target == FOUNDATION else self.target + 1}"


Line: TypeAlias = tuple[Move, ...]

DRAW = Move()


def format_line(line: Iterable[Move]) -> str:
    return " ".join(map(str, line))

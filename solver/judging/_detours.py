"""Where a winning line was longer than it needed to be."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

import solver
from engine import Line, Position, format_line


class Ending(Struct, frozen=True):
    """The shortest win found from the position after some moves of the line."""

    after: int
    line: str

    @property
    def length(self) -> int:
        return len(self.line.split())


class Detour(Struct, frozen=True):
    first: int  # Move numbers, both included.
    last: int
    extra: int
    shortcut: str  # A win from just before the first.


def checkpoints(length: int, most: int) -> list[int]:
    """Evenly spread along a line, from its end back to the deal."""
    return sorted({length * step // most for step in range(most + 1)}, reverse=True)


def ending_at(position: Position, after: int, *known: Line) -> Ending:
    """The search may do worse than a win that is known already."""
    wins = [line for line in (*known, solver.hint(position).line) if line]
    shortest: Line = min(wins, key=len, default=())
    return Ending(after, format_line(shortest))


def detours(endings: Sequence[Ending]) -> list[Detour]:
    """Their extra moves add up to the line's length less that of the ending from the deal."""
    return [
        Detour(start.after + 1, end.after, extra, start.line)
        for start, end in pairwise(sorted(endings, key=lambda ending: ending.after))
        if (extra := end.after - start.after + end.length - start.length)
    ]

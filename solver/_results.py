"""What the solvers answer."""

from dataclasses import dataclass
from enum import StrEnum

from engine import Line


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"  # Every legal line is exhausted, take-backs included.
    UNKNOWN = "unknown"  # The budget ran out.


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Line = ()  # When winnable, a line that the engine has replayed to a win.
    nodes: int = 0
    shortest: bool = False  # No shorter winning line exists.


@dataclass(frozen=True, slots=True)
class Grade:
    solution: Solution  # Its line is the par line.
    plain_win_rate: float
    level: Level | None

    @property
    def par(self) -> int | None:
        return len(self.solution.line) if self.solution.verdict is Verdict.WINNABLE else None

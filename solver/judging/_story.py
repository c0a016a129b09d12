"""A game's log as a tree: every move made, with what the player had seen when they made it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine import Action, Attempt, Card, Cards, Entry, Line, Move, Position, Rules
from solver.judging._sight import Sight

MOST_BRANCHES = 30
_MOST_UNDOS_READ = 200


@dataclass(frozen=True, slots=True)
class Stroke:
    index: int  # Among all of the game's strokes, from 0.
    number: int  # On its own line, from 1.
    previous: int | None  # The index of the stroke before it on that line.
    move: Move
    auto: bool
    ms: int
    before: Position
    after: Position
    unseen: frozenset[Card]  # Before the move. Cards shown on undone lines count as seen.
    unseen_after: frozenset[Card]

    @property
    def sight(self) -> Sight:
        return Sight.of(self.before, self.unseen)


class Story:
    def __init__(self, rules: Rules, deal: Cards, entries: Iterable[Entry]) -> None:
        self.rules = rules
        self.start = rules.start(deal)
        self.strokes: list[Stroke] = []
        self._undone_tips: list[int] = []
        attempt, path = Attempt(rules, deal), list[int]()
        run = attempt.run
        for entry in entries:
            before, unseen, tip = run.position, run.unseen, path[-1] if path else None
            attempt.apply(entry)
            if entry.action is Action.MOVE:
                index, (move, auto, _) = len(self.strokes), run.steps[-1]
                path.append(index)
                made = (index, len(path), tip, move, auto, entry.ms)
                self.strokes.append(Stroke(*made, before, run.position, unseen, run.unseen))
            elif len(run.steps) < len(path):
                if tip == len(self.strokes) - 1:
                    self._undone_tips.append(tip)
                del path[len(run.steps) :]
        self._last_tip = path[-1] if path else None

    @cached_property
    def tips(self) -> list[int | None]:
        """Where each line ends: the last line, then the undone ones in the order they were played.

        A branch that was played again, or was the start of a later line, is left out.
        """
        kept: list[int | None] = [self._last_tip]
        lines = [self.moves_to(self._last_tip)]
        for tip in reversed(self._undone_tips[-_MOST_UNDOS_READ:]):
            moves = self.moves_to(tip)
            if not any(line[: len(moves)] == moves for line in lines):
                kept.insert(1, tip)
                lines.append(moves)
            if len(kept) > MOST_BRANCHES:
                break
        return kept

    def line_to(self, tip: int | None) -> list[Stroke]:
        """The strokes from the deal to this one."""
        line = []
        while tip is not None:
            line.append(self.strokes[tip])
            tip = self.strokes[tip].previous
        return line[::-1]

    def moves_to(self, tip: int | None) -> Line:
        return tuple(stroke.move for stroke in self.line_to(tip))

    def positions_to(self, tip: int | None) -> list[Position]:
        return [self.start, *(stroke.after for stroke in self.line_to(tip))]

    @property
    def last_line(self) -> list[Stroke]:
        return self.line_to(self._last_tip)

    @property
    def won(self) -> bool:
        return self._last_tip is not None and self.strokes[self._last_tip].after.won

"""One player's attempt at one deal: the line so far, what they have seen, and what it has cost."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from engine._base import Position, Rules
from engine._cards import HIDDEN, Card, Cards
from engine._moves import Line, Move
from engine._refusals import refusal

HINT_PENALTY = 5
PEEK_PENALTY = 2

# Undo replays from the nearest kept position: keeping them all would dwarf the rest of a run.
_KEEP_RECENT_EVERY = 16
_KEEP_OLD_EVERY = 256


class Step(NamedTuple):
    move: Move
    auto: bool
    revealed: bool  # It showed the player a card for the first time.


_shared_step = cache(Step)


class Run:
    """A refused action raises ``IllegalError`` and changes nothing."""

    def __init__(self, rules: Rules, deal: Cards) -> None:
        self.rules = rules
        self.position = rules.start(deal)
        self.steps: list[Step] = []
        self.unseen: frozenset[Card] = frozenset(self.position.face_down())
        self.strokes = 0
        self.hints = 0
        self.undos = 0  # Restarts count too.
        self.peeks = 0  # Revealing moves that were taken back.
        self.fewest_cards_left = self.position.cards_left
        self._reveals_on_line = 0
        self._kept = {0: self.position}  # By the length of the line that leads to each.
        # A server checks a move, stores it, and only then plays it.
        self._previewed: dict[Move, Position] = {}

    @property
    def line(self) -> Line:
        return tuple(step.move for step in self.steps)

    @property
    def total(self) -> int:
        return self.strokes + HINT_PENALTY * self.hints + PEEK_PENALTY * self.peeks

    def preview(self, move: Move, *, auto: bool = False) -> Position:
        """The position that the move would lead to."""
        after = self._previewed.get(move) or self.position.play(move)
        self._previewed = {move: after}
        if auto and not self.position.is_safe(move):
            raise refusal("not_safe")
        return after

    def play(self, move: Move, *, auto: bool = False) -> None:
        after = self.preview(move, auto=auto)
        unseen = self.unseen.intersection(after.face_down()) if self.unseen else self.unseen
        revealed = len(unseen) < len(self.unseen)
        self.position, self.unseen, self._previewed = after, unseen, {}
        self.steps.append(_shared_step(move, auto, revealed))
        self.strokes += 1
        self.fewest_cards_left = min(self.fewest_cards_left, after.cards_left)
        self._reveals_on_line += revealed
        if len(self.steps) % _KEEP_RECENT_EVERY == 0:
            self._kept[len(self.steps)] = after
            if (old := len(self.steps) - 2 * _KEEP_RECENT_EVERY) % _KEEP_OLD_EVERY:
                self._kept.pop(old, None)

    def undo(self) -> None:
        """Take back the trailing automatic moves and one more."""
        self._rewind(self.length_after_undo())

    def length_after_undo(self) -> int:
        if not self.steps:
            raise refusal("nothing_to_undo")
        return next(self.undo_stops())

    def restart(self) -> None:
        """Take back the whole line. With no move made it changes nothing."""
        if self.steps:
            self._rewind(0)

    def undo_stops(self) -> Iterator[int]:
        """The length of the line after one undo, after two, and so on back to the deal."""
        for length in reversed(range(len(self.steps))):
            if length == 0 or not self.steps[length].auto:
                yield length

    def position_after(self, length: int) -> Position:
        """The position after the first ``length`` moves of the current line."""
        kept = max(at for at in self._kept if at <= length)
        return self._kept[kept].play_line(step.move for step in self.steps[kept:length])

    def view(self) -> dict[str, Any]:
        """All that the player may know, ready for JSON. No other code picks the cards to show."""
        position, unseen = self.position, self.unseen
        undone = self.steps[next(self.undo_stops(), 0) :]
        return {
            **position.table(),
            "stock_seen": [HIDDEN if card in unseen else card for card in position.stock],
            "cards_left": position.cards_left,
            "moves": len(self.steps),
            "strokes": self.strokes,
            "hints": self.hints,
            "undos": self.undos,
            "total": self.total,
            "undo_moves": [str(step.move) for step in undone],
            "costs": {
                "hint": HINT_PENALTY,
                "undo": PEEK_PENALTY * sum(step.revealed for step in undone),
                "restart": PEEK_PENALTY * self._reveals_on_line,
            },
            "rules": self._named_rules.copy(),
        }

    @cached_property
    def _named_rules(self) -> dict[str, Any]:
        return self.rules.as_dict()

    def _rewind(self, length: int) -> None:
        peeks = sum(step.revealed for step in self.steps[length:])
        recent = length - length % _KEEP_RECENT_EVERY
        self._kept = {at: position for at, position in self._kept.items() if at <= recent}
        self._kept[recent] = self.position_after(recent)
        self.position, self._previewed = self.position_after(length), {}
        del self.steps[length:]
        self.undos += 1
        self.peeks += peeks
        self._reveals_on_line -= peeks

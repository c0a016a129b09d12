"""A run against the clock, driven by a log of commands. Replaying the log rebuilds it exactly."""

from enum import StrEnum
from typing import Any, NamedTuple

from engine._base import Rules
from engine._cards import Cards
from engine._refusals import refusal
from engine._strokes import Run


class Action(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    RESTART = "restart"
    RESIGN = "resign"
    PAUSE = "pause"
    RESUME = "resume"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


class Entry(NamedTuple):
    """One line of the log."""

    action: Action
    ms: int  # Since the run started, pauses included.
    move: str = ""
    auto: bool = False


class Outcome(NamedTuple):
    """What boards and statistics know of a run."""

    won: bool
    total: int
    strokes: int
    hints: int
    undos: int
    cards_left: int  # At its best position.
    ms: int
    score: int | None


class Attempt:
    """A refused entry raises ``MalformedError`` or ``IllegalError`` and changes nothing."""

    def __init__(self, rules: Rules, deal: Cards) -> None:
        self.run = Run(rules, deal)
        self.status = Status.PLAYING
        self.version = 0
        self.paused = False
        self._last_ms = 0
        self._clock_at_last = 0

    def would_end(self, entry: Entry) -> bool:
        """Whether the entry would end the game. It is checked, but not applied."""
        self._check_allowed(entry.action)
        if entry.action is Action.MOVE:
            return self.run.preview(self.run.rules.parse_move(entry.move), auto=entry.auto).won
        if entry.action is Action.UNDO:
            self.run.length_after_undo()
        return entry.action is Action.RESIGN

    def _check_allowed(self, action: Action) -> None:
        if self.status is not Status.PLAYING:
            raise refusal("ended")
        if action is not Action.RESIGN and self.paused != (action is Action.RESUME):
            raise refusal("paused" if self.paused else "not_paused")

    def apply(self, entry: Entry) -> None:
        self._check_allowed(entry.action)
        clock = self.elapsed_ms(entry.ms)
        match entry.action:
            case Action.MOVE:
                self.run.play(self.run.rules.parse_move(entry.move), auto=entry.auto)
                if self.run.position.won:
                    self.status = Status.WON
            case Action.UNDO:
                self.run.undo()
            case Action.RESTART:
                self.run.restart()
            case Action.RESIGN:
                self.status, self.paused = Status.RESIGNED, False
            case Action.PAUSE:
                self.paused = True
            case Action.RESUME:
                self.paused = False
        self.version += 1
        self._last_ms, self._clock_at_last = max(self._last_ms, entry.ms), clock

    def elapsed_ms(self, now_ms: int) -> int:
        """The game's clock, ``now_ms`` after the start. It never runs backward."""
        if self.paused or self.status is not Status.PLAYING:
            return self._clock_at_last
        return self._clock_at_last + max(0, now_ms - self._last_ms)

    def outcome(self) -> Outcome:
        """The run as it stood at its latest entry."""
        run = self.run
        return Outcome(
            won=self.status is Status.WON,
            total=run.total,
            strokes=run.strokes,
            hints=run.hints,
            undos=run.undos,
            cards_left=run.fewest_cards_left,
            ms=self._clock_at_last,
            score=run.position.final_score(self._clock_at_last),
        )

    def view(self, now_ms: int) -> dict[str, Any]:
        view = self.run.view()
        view.update(status=self.status, paused=self.paused, elapsed_ms=self.elapsed_ms(now_ms))
        if "score" in view:
            view["score"] = self.run.position.final_score(self._clock_at_last)
        return view

"""A game's clock, as one table keeps it.

Each table has a stopwatch, and the game's clock is the furthest that any has got. Every command
is stamped with it, and a table that leaves stores it, so a killed server adds no time.
"""

import time
from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from games import log
from games.models import Game

# A page speaks every 20 seconds, so one that is silent for longer than this is asleep.
_SILENCE_MS = 30_000
_STEP_MS = 10_000  # The system's clock was set back, if it has lost as much.

_NS_A_MS = 1_000_000


class Stopwatch:
    """It follows the system's clock, except backward. Every move reads it, so it counts in ints."""

    __slots__ = ("_monotonic", "_now", "_sure", "_time", "_unheard", "doubts_silence", "running")

    def __init__(self, ms: int, *, running: bool) -> None:
        self.running = running
        self.doubts_silence = False
        self._time = self._sure = ms * _NS_A_MS
        self._unheard = 0
        self._now, self._monotonic = time.time_ns(), time.monotonic_ns()

    def read(self) -> int:
        now, monotonic = time.time_ns(), time.monotonic_ns()
        passed, measured = now - self._now, monotonic - self._monotonic
        if passed < 0 or passed < measured - _STEP_MS * _NS_A_MS:
            passed = measured
        self._now, self._monotonic = now, monotonic
        if self.running:
            self._time += passed
            self._unheard += passed
        if self._is_asleep():
            self._time = self._sure
        return self._time // _NS_A_MS

    def hear(self) -> bool:
        """The table has spoken, so its time so far stands. True if it had been asleep."""
        self.read()
        slept = self._is_asleep()
        self._sure, self._unheard = self._time, 0
        return slept

    def catch_up(self, ms: int) -> None:
        """Another table has got this far."""
        self.read()
        self._time = max(self._time, ms * _NS_A_MS)
        self._sure = max(self._sure, ms * _NS_A_MS)

    def switch(self, *, running: bool) -> None:
        self.read()
        self.running = running

    def _is_asleep(self) -> bool:
        return self.doubts_silence and self._unheard > _SILENCE_MS * _NS_A_MS


def store_casual(game: Game, ms: int, tables: int = 0) -> None:
    """Keep the reading, and count tables in or out of view. ``game`` then holds both as stored."""
    Game.objects.filter(pk=game.pk).update(
        clock_ms=Greatest("clock_ms", ms), tables_in_view=Greatest(F("tables_in_view") + tables, 0)
    )
    game.refresh_from_db(fields=["clock_ms", "tables_in_view"])


def has_lost_time(game: Game, ms: int) -> bool:
    """Whether the system's clock has been set back during a ranked run that has got this far."""
    return ms - log.ms_since_start(game, timezone.now()) > _STEP_MS


def store_ranked(game: Game, ms: int) -> None:
    """Date the run's start by the system's clock as it is set now."""
    game.started_at = timezone.now() - timedelta(milliseconds=ms)
    Game.objects.filter(pk=game.pk, started_at__gt=game.started_at).update(
        started_at=game.started_at
    )

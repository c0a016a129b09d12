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
SILENCE = timedelta(seconds=30)

_MILLISECOND = timedelta(milliseconds=1)
_STEP = timedelta(seconds=10)  # The system's clock was set back, if it has lost as much.


class Stopwatch:
    """It follows the system's clock, except backward."""

    __slots__ = ("_monotonic", "_now", "_sure", "_time", "_unheard", "doubts_silence", "running")

    def __init__(self, ms: int, *, running: bool) -> None:
        self.running = running
        self.doubts_silence = False
        self._time = self._sure = ms * _MILLISECOND
        self._unheard = timedelta()
        self._now, self._monotonic = timezone.now(), time.monotonic()

    def read(self) -> int:
        now, monotonic = timezone.now(), time.monotonic()
        passed, measured = now - self._now, timedelta(seconds=monotonic - self._monotonic)
        if passed < max(timedelta(), measured - _STEP):
            passed = measured
        self._now, self._monotonic = now, monotonic
        if self.running:
            self._time += passed
            self._unheard += passed
        if self._is_asleep():
            self._time = self._sure
        return self._time // _MILLISECOND

    def hear(self) -> bool:
        """The table has spoken, so its time so far stands. True if it had been asleep."""
        self.read()
        slept = self._is_asleep()
        self._sure, self._unheard = self._time, timedelta()
        return slept

    def catch_up(self, ms: int) -> None:
        """Another table has got this far."""
        self.read()
        self._time = max(self._time, ms * _MILLISECOND)
        self._sure = max(self._sure, ms * _MILLISECOND)

    def switch(self, *, running: bool) -> None:
        self.read()
        self.running = running

    def _is_asleep(self) -> bool:
        return self.doubts_silence and self._unheard > SILENCE


def store_casual(game: Game, ms: int, tables: int = 0) -> None:
    """Keep the reading, and count tables in or out of view. ``game`` then holds both as stored."""
    Game.objects.filter(pk=game.pk).update(
        clock_ms=Greatest("clock_ms", ms), tables_in_view=Greatest(F("tables_in_view") + tables, 0)
    )
    game.refresh_from_db(fields=["clock_ms", "tables_in_view"])


def has_lost_time(game: Game, ms: int) -> bool:
    """Whether the system's clock has been set back during a ranked run that has got this far."""
    return (ms - log.ms_since_start(game, timezone.now())) * _MILLISECOND > _STEP


def store_ranked(game: Game, ms: int) -> None:
    """Date the run's start by the system's clock as it is set now."""
    game.started_at = timezone.now() - ms * _MILLISECOND
    Game.objects.filter(pk=game.pk, started_at__gt=game.started_at).update(
        started_at=game.started_at
    )

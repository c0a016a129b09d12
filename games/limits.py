"""What one player may ask of games and the solver. Each is far above what real play needs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.core.cache import cache
from django.utils.translation import gettext

from common.errors import LimitError

STROKES_A_GAME = 5_000
COMMANDS_A_GAME = 15_000  # Undos and pauses are no strokes, but they lengthen the log too.
OPEN_GAMES_A_DAY = 500
SOLVER_SECONDS = 120
SOLVER_WINDOW_SECONDS = 600


@contextmanager
def solver_time(spender: int | str, purse: str = "play") -> Iterator[None]:
    """Charge the block's processor time to a player or party. Refuses if that purse is empty."""
    window, gone = divmod(int(time.time()), SOLVER_WINDOW_SECONDS)
    key = f"solver-ms:{purse}:{spender}:{window}"
    spent = cache.get(key, 0)
    if spent >= SOLVER_SECONDS * 1000:
        raise LimitError(
            gettext("You have kept the solver very busy. Try again in ten minutes."),
            wait=timedelta(seconds=SOLVER_WINDOW_SECONDS - gone),
        )
    began = time.thread_time()
    try:
        yield
    finally:
        cache.add(key, 0, 2 * SOLVER_WINDOW_SECONDS)
        with suppress(ValueError):  # The cache has just been emptied.
            cache.incr(key, round((time.thread_time() - began) * 1000))

"""A lock that every process sees. It only shares out work, so a rare second holder is harmless."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.utils.translation import gettext

from common.errors import BusyError

POLL_SECONDS = 0.01
_PLACE_KEPT_SECONDS = 2


class CacheLock:
    """It goes to the waiter of lowest rank, and lapses after ``lease`` seconds if not let go."""

    def __init__(self, name: str, lease: float) -> None:
        self._holder, self._next, self._lease = f"lock:{name}", f"lock-next:{name}", lease
        self._token = secrets.token_hex(8)

    def try_acquire(self, rank: float) -> bool:
        """A waiter keeps its place by trying again."""
        next_rank, next_token = cache.get(self._next, (rank, self._token))
        if next_token != self._token and next_rank <= rank:
            return False
        if cache.add(self._holder, self._token, self._lease):
            cache.delete(self._next)
            return True
        cache.set(self._next, (rank, self._token), _PLACE_KEPT_SECONDS)
        return False

    def release(self) -> None:
        """Let go of the lock, or of the place in line for it."""
        if cache.get(self._holder) == self._token:
            cache.delete(self._holder)
        elif cache.get(self._next, (0, ""))[1] == self._token:
            cache.delete(self._next)

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        """Wait for it, in order of arrival."""
        arrived, gives_up = time.time(), time.monotonic() + patience
        try:
            while not self.try_acquire(arrived):
                if time.monotonic() > gives_up:
                    raise BusyError(
                        gettext("Earlier work is still being done. Try again in a moment.")
                    )
                time.sleep(POLL_SECONDS)
            yield
        finally:
            self.release()

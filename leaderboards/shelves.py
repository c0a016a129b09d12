"""What is the same for everyone who reads a board, kept until any board changes.

Only a server without Redis keeps anything. It is one process, so it knows of each change as it is
made, and it has no rank index to count for it.
"""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.db import transaction

_EDITION = "boards:edition"
_KEPT_SECONDS = 5  # A command such as `manage rebuild` changes boards from another process.


class Shelf:
    """One board's. What is put on it after a change is never found, as it may be from before."""

    def __init__(self, board: str | None) -> None:
        self._prefix = None
        if board and not settings.REDIS_URL:
            self._prefix = f"boards:{cache.get_or_set(_EDITION, uuid4, _KEPT_SECONDS)}:{board}"

    def get(self, name: str) -> Any:
        return cache.get(f"{self._prefix}:{name}") if self._prefix else None

    def put(self, name: str, value: object) -> None:
        if self._prefix:
            cache.set(f"{self._prefix}:{name}", value, _KEPT_SECONDS)


def clear() -> None:
    """At once for the transaction that makes the change, and after it for everyone else."""
    if not settings.REDIS_URL:
        cache.delete(_EDITION)
        transaction.on_commit(lambda: cache.delete(_EDITION))

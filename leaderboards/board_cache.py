"""What is the same for everyone who reads a board, kept until any board changes.

Only a server without Redis keeps anything. It is one process, so it knows of each change as it is
made, and it has no rank index to count for it.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache, caches
from django.core.cache.utils import make_template_fragment_key
from django.db import transaction

_EDITION = "boards:edition"
_KEPT_IN = "template_fragments"  # A small cache, so pages never crowd out the rate limits.
_KEPT_SECONDS = 5  # A command such as `manage rebuild` changes boards from another process.

Value = TypeVar("Value")


class BoardCache:
    """One board's. What is put on it after a change is never found, as it may be from before."""

    def __init__(self, board: str | None, among: Iterable[int] | None) -> None:
        self._prefix = None
        if board and not settings.REDIS_URL:
            edition = cache.get_or_set(_EDITION, uuid4, _KEPT_SECONDS)
            players = None if among is None else sorted(among)
            self._prefix = make_template_fragment_key("board", [edition, board, players])

    def get(self, name: str) -> Any:
        return caches[_KEPT_IN].get(f"{self._prefix}:{name}") if self._prefix else None

    def put(self, name: str, value: object) -> None:
        if self._prefix:
            caches[_KEPT_IN].set(f"{self._prefix}:{name}", value, _KEPT_SECONDS)

    def get_or_make(self, name: str, make: Callable[[], Value]) -> Value:
        value: Value | None = self.get(name)
        if value is None:
            self.put(name, value := make())
        return value


def clear() -> None:
    """At once for the transaction that makes the change, and after it for everyone else."""
    if not settings.REDIS_URL:
        cache.delete(_EDITION)
        transaction.on_commit(lambda: cache.delete(_EDITION))

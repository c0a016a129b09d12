"""What is the same for everyone who reads a board, kept until any board changes.

Each process keeps its own copies, under the name of an edition that all processes share.
"""

from collections.abc import Iterable
from uuid import uuid4

from django.conf import settings
from django.core.cache import BaseCache, cache
from django.core.cache.backends.dummy import DummyCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.utils import make_template_fragment_key
from django.db import connection, transaction

_EDITION = "boards:edition"
_KEPT_SECONDS = 5  # The longest that a change can go unseen, if word of it is lost.


def of(board: str | None, among: Iterable[int] | None) -> BaseCache:
    """What is put in it after a change is never found, as it may be from before."""
    if board is None or (settings.REDIS_URL and connection.in_atomic_block):
        return DummyCache("", {})
    edition = cache.get_or_set(_EDITION, uuid4, _KEPT_SECONDS)
    players = None if among is None else sorted(among)
    prefix = make_template_fragment_key(board, [edition, players])
    return LocMemCache("boards", {"KEY_PREFIX": prefix, "TIMEOUT": _KEPT_SECONDS})


def clear() -> None:
    """A transaction must not wait for Redis, so there it goes without the cache instead."""
    if not settings.REDIS_URL:
        cache.delete(_EDITION)
    transaction.on_commit(lambda: cache.delete(_EDITION), robust=True)

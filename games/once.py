"""Costly work done once, however many requests, sockets and processes want it."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.cache import cache

from games.cache_lock import CacheLock

Found = TypeVar("Found")

_KEPT_SECONDS = 3600
_LEASE_SECONDS = 10  # What a process that dies at the work costs those who wait for it.


def once(question: tuple[object, ...], work: Callable[[], Found]) -> Found:
    """A question is known by its ``repr``. If the work has begun elsewhere, this waits for it."""
    if (found := known(question)) is None:
        key = _key(question)
        with CacheLock(key, _LEASE_SECONDS).held(patience=3 * _LEASE_SECONDS):
            found = cache.get_or_set(key, work, _KEPT_SECONDS)
    return cast(Found, found)


def known(question: tuple[object, ...]) -> Any:
    return cache.get(_key(question))


def _key(question: tuple[object, ...]) -> str:
    return "once:" + hashlib.sha256(repr(question).encode()).hexdigest()

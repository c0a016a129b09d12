"""Django's Redis cache, made to outlive Redis."""

import logging
from functools import cache
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from realtime.redis_client import TIMEOUTS

logger = logging.getLogger(__name__)


@cache
def _shared(url: str) -> tuple[RedisCache, LocMemCache]:
    # Under ASGI Django makes a backend for each request, and each would connect afresh.
    return RedisCache(url, {"OPTIONS": TIMEOUTS}), LocMemCache("without-redis", {})


class FailSafeRedisCache(BaseCache):
    """While Redis is away each process keeps its own entries, so that rate limits still hold."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis, self._local = _shared(url)

    def _call(self, method: str, *arguments: Any) -> Any:
        try:
            return getattr(self._redis, method)(*arguments)
        except RedisError as error:
            logger.info("Using this process's own cache: %s", error)
            return getattr(self._local, method)(*arguments)

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> bool:
        return bool(self._call("add", key, value, timeout, version))

    def get(self, key: Any, default: Any = None, version: Any = None) -> Any:
        return self._call("get", key, default, version)

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> None:
        self._call("set", key, value, timeout, version)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> bool:
        return bool(self._call("touch", key, timeout, version))

    def delete(self, key: Any, version: Any = None) -> bool:
        return bool(self._call("delete", key, version))

    def incr(self, key: Any, delta: int = 1, version: Any = None) -> int:
        return int(self._call("incr", key, delta, version))

    def clear(self) -> None:
        self._call("clear")

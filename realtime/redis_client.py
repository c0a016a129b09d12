"""Clients give up on Redis quickly, since everything that uses it can do without."""

from functools import cache

import redis

TIMEOUT_SECONDS = 1
TIMEOUTS = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}


@cache
def redis_client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, **TIMEOUTS)

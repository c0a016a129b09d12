from functools import cache

import redis


@cache
def redis_client(url: str) -> redis.Redis:
    """A shared client that gives up quickly, since everything that uses Redis can do without."""
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)

"""One copy of a set in Redis. Each use checks its version in the same atomic step."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

import redis
from django.conf import settings

from leaderboards.index.members import VERSION_MARK
from leaderboards.models import RankIndex
from realtime.redis_client import redis_client

log = logging.getLogger(__name__)

_REST_SECONDS = 2  # After a failure, so that each reader in turn does not wait on a hung server.
_LIFETIME = timedelta(days=7)  # Since its last change. It clears away forgotten copies.
_LOADED_TOGETHER = 10_000

_CHECK_VERSION = """
local set = KEYS[1]
local last = redis.call('ZRANGE', set, -1, -1)[1] or ''
local version = string.sub(last, 1, 1) == '~' and tonumber(string.sub(last, 2))
if not version or version < tonumber(ARGV[1]) then return false end
local function before(member) return redis.call('ZLEXCOUNT', set, '-', '(' .. member) end
"""
_COUNT = """
local counts, start = {}, before(ARGV[2])
for i = 3, #ARGV do counts[i - 2] = before(ARGV[i]) - start end
return counts
"""
_SLICE = """
local first = before(ARGV[2]) + tonumber(ARGV[4])
local stop = math.min(first + tonumber(ARGV[5]), before(ARGV[3]))
return first < stop and redis.call('ZRANGE', set, first, stop - 1) or {}
"""
# The version comes off first and goes on last, so a script that fails half-way leaves none.
_CHANGE = """
redis.call('ZREM', set, last)
for i = 3, #ARGV, 2 do
  if ARGV[i + 1] == '1' then redis.call('ZADD', set, 0, ARGV[i])
  else redis.call('ZREM', set, ARGV[i]) end
end
redis.call('ZADD', set, 0, string.format('~%d', version + 1))
redis.call('EXPIRE', set, ARGV[2])
return version + 1
"""


class UnusableError(Exception):
    """Redis cannot answer for this set just now."""


class DamagedError(UnusableError):
    """Redis answered, and the copy is missing, incomplete or old."""


_resting_until: dict[str, float] = {}


@contextmanager
def _client() -> Iterator[redis.Redis]:
    url = settings.REDIS_URL
    if time.monotonic() < _resting_until.get(url, 0):
        raise UnusableError
    try:
        yield redis_client(url)
    except (redis.RedisError, OSError) as error:
        _resting_until[url] = time.monotonic() + _REST_SECONDS
        log.warning("Boards come from SQL, because Redis failed: %s", error)
        raise UnusableError from error


def _key(index: RankIndex) -> str:
    return f"patience:ranks:{index.name}:{index.copy}"


def _run(index: RankIndex, script: str, *arguments: Any) -> Any:
    with _client() as client:
        answer = client.eval(_CHECK_VERSION + script, 1, _key(index), index.version, *arguments)
    if answer is None:
        raise DamagedError
    return answer


def count(index: RankIndex, start: bytes, ends: Iterable[bytes]) -> list[int]:
    """How many members lie from `start` up to each of the ends."""
    return list(_run(index, _COUNT, start, *ends))


def members(index: RankIndex, start: bytes, end: bytes, offset: int, most: int) -> list[bytes]:
    return list(_run(index, _SLICE, start, end, offset, most))


def change(index: RankIndex, changes: Iterable[tuple[bytes, bool]]) -> int:
    """Add and remove members, in order. Answers the new version."""
    arguments = (each for member, present in changes for each in (member, int(present)))
    return int(_run(index, _CHANGE, int(_LIFETIME.total_seconds()), *arguments))


def load(index: RankIndex, all_members: Iterator[bytes]) -> None:
    """Fill a new copy, and give it version 1 if nothing went missing on the way."""
    key, sent = _key(index), 0
    with _client() as client:  # Make room: the last copy may have been retired without Redis.
        pointer = f"patience:ranks:{index.name}"
        if isinstance(last := client.set(pointer, key, ex=_LIFETIME, get=True), bytes):
            client.unlink(last)
    while batch := dict.fromkeys(islice(all_members, _LOADED_TOGETHER), 0):
        sent += len(batch)
        _add(key, batch)
    if _add(key, {VERSION_MARK + b"1": 0}) != sent + 1:
        raise DamagedError


def _add(key: str, scores: dict[bytes, int]) -> int:
    """Answers how many members the set then holds."""
    with _client() as client, client.pipeline() as together:
        together.zadd(key, scores)
        together.expire(key, _LIFETIME)
        together.zcard(key)
        return int(together.execute()[-1])


def discard(index: RankIndex) -> None:
    with _client() as client:
        client.unlink(_key(index))

"""Which queues have a worker, and whether beat runs: each says so in Redis while it does."""

import contextlib
import threading
import time

from celery import current_app
from django.conf import settings
from redis import RedisError

from realtime.redis_client import redis_client

BEAT = "beat"

_SECONDS_BETWEEN_CALLS = 2
_SECONDS_REMEMBERED = 10
_LONGEST_TASK_SECONDS = 600  # A rare deal takes minutes to find.

_heard: dict[str, tuple[str, float]] = {}  # For each thread of this process: its post, and when.


def queues() -> list[str]:
    routed = {route["queue"] for route in current_app.conf.task_routes.values()}
    return sorted({current_app.conf.task_default_queue, *routed})


def _key(post: str) -> str:
    return f"patience:attending:{post}"


def hear(name: str, post: str) -> None:
    _heard[name] = post, time.monotonic()


def forget(name: str) -> None:
    _heard.pop(name, None)


def keep_reporting() -> None:
    """From a thread of its own, since a worker says nothing while it is at a task."""

    def report() -> None:
        while True:
            since = time.monotonic() - _LONGEST_TASK_SECONDS
            with contextlib.suppress(RedisError):
                for post in {post for post, at in list(_heard.values()) if at > since}:
                    redis_client(settings.REDIS_URL).set(_key(post), 1, ex=_SECONDS_REMEMBERED)
            time.sleep(_SECONDS_BETWEEN_CALLS)

    if settings.REDIS_URL:
        threading.Thread(target=report, name="attendance", daemon=True).start()


def absent() -> list[str]:
    """The queues that no worker serves, and beat if there is none. Raises `RedisError`."""
    posts = [*queues(), BEAT]
    marks = redis_client(settings.REDIS_URL).mget(map(_key, posts))
    return [post for post, mark in zip(posts, marks, strict=True) if mark is None]

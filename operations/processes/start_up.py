"""Making sure of the database and Redis at start-up."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError, ResponseError

from common.errors import StartupError
from leaderboards.push import services as push_services
from realtime.redis_client import redis_client

_MIGRATION_LOCK = 0x50415449  # Any number that no other user of the database has picked.
_OLDEST_SQLITE = (3, 35)  # For RETURNING. Django itself would accept an older one.
_OLDEST_REDIS = (6, 2)  # For SET with GET.
_SECONDS_BETWEEN_TRIES = 0.2

_NO_CLUSTER = "Redis at REDIS_URL is a cluster, which Celery cannot use; name a single server."
_TOO_OLD = "Redis at REDIS_URL is too old; use 6.2 or later."
_REFUSED_ON_CONNECTING = {
    "cluster mode": _NO_CLUSTER,
    "unknown command": _TOO_OLD,
    "protocol must be": "The protocol in REDIS_URL must be 2 or 3.",
    "DB index": "Redis has no database of the number in REDIS_URL; choose a lower one, such as 0.",
}


def _connect_outside_the_pool() -> Any:
    import psycopg  # Only where it is used, as it is slow to load.

    return psycopg.connect(**connection.get_connection_params())


@contextmanager
def _alone() -> Iterator[None]:
    """Web processes that start together take turns.

    The lock belongs to a transaction, as a pooler lends a session for no longer than that.
    """
    if connection.vendor != "postgresql":
        yield
        return
    take = "SELECT pg_try_advisory_xact_lock(%s)"
    with connection.wrap_database_errors, closing(_connect_outside_the_pool()) as holder:
        while not holder.execute(take, [_MIGRATION_LOCK]).fetchone()[0]:
            holder.rollback()  # Those who wait must leave the pooler's connections free.
            time.sleep(_SECONDS_BETWEEN_TRIES)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def _connect_once() -> None:
    """Outside the pool, which would hide the reason for a failure behind a time-out."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            _connect_outside_the_pool().close()
    elif sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StartupError(
            f"This Python has SQLite {sqlite3.sqlite_version}; use one with 3.35 or later, "
            "or set DATABASE_URL."
        )


@contextmanager
def _using_the_database() -> Iterator[None]:
    try:
        _connect_once()
        yield
    except DatabaseError as error:
        reason = str(error).strip().splitlines()[0]
        raise StartupError(f"Cannot use the database: {reason}") from None


def _lacks_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(say: Callable[[str], None]) -> None:
    with _using_the_database():
        if _lacks_migrations():
            say("Setting up the database...")
            with _alone():
                call_command("migrate", verbosity=0)


def make_push_keys() -> None:
    """So that every backup holds the pair that browsers will subscribe with."""
    with _using_the_database():
        push_services.keys()


def check_database() -> None:
    """Name the usual reasons for which a command fails to use it."""
    with _using_the_database():
        if _lacks_migrations():
            raise StartupError(
                "This database is not set up for this version: check --data and DATABASE_URL, "
                "or start the site once."
            )


def _redis_facts() -> dict[str, Any]:
    client = redis_client(settings.REDIS_URL)
    client.ping()
    try:
        return dict(client.info())
    except ResponseError:  # Some hosts forbid INFO.
        return {}


def check_redis(say: Callable[[str], None]) -> None:
    """One that can never serve is refused. One that is away is picked up when it comes back."""
    if not settings.REDIS_URL:
        return
    try:
        facts = _redis_facts()
    except (TypeError, ValueError) as error:
        raise StartupError(f"Remove or mend an option in REDIS_URL: {error}") from None
    except RedisError as error:
        for sign, refusal in _REFUSED_ON_CONNECTING.items():
            if sign in str(error):
                raise StartupError(refusal) from None
        say(f"Redis at REDIS_URL does not answer, so hints will wait until it does: {error}")
        return
    if facts.get("cluster_enabled"):
        raise StartupError(_NO_CLUSTER)
    version = tuple(map(int, re.findall(r"\d+", str(facts.get("redis_version", "")))))
    if version and version < _OLDEST_REDIS:
        raise StartupError(_TOO_OLD)

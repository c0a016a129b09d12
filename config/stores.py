"""Making sure of the database and Redis at start-up."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from config.errors import StartupError
from realtime.redis_client import redis_client

_MIGRATION_LOCK = 0x50415449  # Any number that no other user of the database has picked.
_OLDEST_SQLITE = (3, 35)  # For RETURNING. Django itself would accept an older one.


@contextmanager
def _alone() -> Iterator[None]:
    """Web processes that start together take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _connect_once() -> None:
    """Outside the pool, which would hide the reason for a failure behind a time-out."""
    if connection.vendor == "postgresql":
        import psycopg  # Only where it is used, as it is slow to load.

        with connection.wrap_database_errors:
            psycopg.connect(**connection.get_connection_params()).close()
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
    with _using_the_database(), _alone():
        if _lacks_migrations():
            say("Setting up the database...")
            call_command("migrate", verbosity=0)


def check_database() -> None:
    """Name the usual reasons for which a command fails to use it."""
    with _using_the_database():
        if _lacks_migrations():
            raise StartupError(
                "This database is not set up for this version: check --data and DATABASE_URL, "
                "or start the site once."
            )


def warn_if_redis_is_away(say: Callable[[str], None]) -> None:
    """No reason to stop: games go on without it, and it is picked up when it comes back."""
    if settings.REDIS_URL:
        try:
            redis_client(settings.REDIS_URL).ping()
        except RedisError as error:
            say(f"Redis at REDIS_URL does not answer, so hints will wait until it does: {error}")

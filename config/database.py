"""Bringing the database up to date at start-up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.errors import StartupError

_MIGRATION_LOCK = 0x50415449  # Any number that no other user of the database has picked.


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


def migrate(say: Callable[[str], None]) -> None:
    try:
        with _alone():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                say("Setting up the database...")
                call_command("migrate", verbosity=0)
    except DatabaseError as error:
        reason = str(error).strip().splitlines()[0]
        raise StartupError(f"Cannot use the database: {reason}") from None

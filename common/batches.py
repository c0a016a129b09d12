"""Long work on the database, in transactions so short that no move waits for it."""

import time
from collections.abc import Callable

from django.db import connection
from django.db.models import Model, QuerySet

ROWS_TOGETHER = 50


def repeat(step: Callable[[], int], seconds: float = float("inf")) -> int:
    """Take the step until it finds nothing to do, or the time is up. Answers how much it did."""
    done, ends = 0, time.monotonic() + seconds
    while (began := time.monotonic()) < ends and (more := step()):
        done += more
        # SQLite's one lock has no queue: those who want it look now and then, so leave it free.
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(time.monotonic() - began)
    return done


def delete(rows: QuerySet[Model], together: int = ROWS_TOGETHER) -> None:
    """With all that hangs from them."""

    def delete_some() -> int:
        keys = list(rows.order_by().values_list("pk", flat=True)[:together])
        rows.filter(pk__in=keys).delete()
        return len(keys)

    repeat(delete_some)

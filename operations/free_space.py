"""Giving back the room that an embedded site's file no longer needs.

SQLite fills its free pages before it grows, so this matters only after much has gone at once.
"""

from django.db import connection

# Rewriting the file holds up every move, and this much takes a few tenths of a second.
_QUICK_BYTES = 32 * 2**20
_WORTH_IT = 0.25  # Of the file.


def shrink(*, however_long: bool = False) -> None:
    """PostgreSQL sees to its own files."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        pages, free, page_bytes = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        is_quick = (pages - free) * page_bytes <= _QUICK_BYTES
        if however_long or (is_quick and free >= _WORTH_IT * pages):
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint")  # Only then is the file cut short.

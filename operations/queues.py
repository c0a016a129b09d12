"""Celery's queues, one for each kind of wait."""

from collections.abc import Sequence

QUEUES = (
    "hints",  # A player is waiting at the table.
    "background",  # Short jobs: closing days, clean-up.
    "solving",  # Dailies and pools.
    "reviews",
    "mail",  # Waits on another machine, so nothing else may wait behind it.
)


def with_mail(queues: Sequence[str]) -> list[str]:
    """`background` brings a worker for `mail`, so a deployment need not name that queue."""
    return [*queues, "mail"] if "background" in queues and "mail" not in queues else list(queues)

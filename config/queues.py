"""Celery's queues, one for each kind of wait."""

QUEUES = (
    "hints",  # A player is waiting at the table.
    "background",  # Short jobs: closing days, mail, clean-up.
    "solving",  # Dailies and pools.
    "reviews",
)

"""The dailies that are open when a server starts. Workers make those to come."""

import threading
from collections.abc import Callable

from django.db import connection

from games import dailies

PATIENCE_SECONDS = 45  # With what comes before it, a first start stays under a minute.


def prepare(say: Callable[[str], None]) -> None:
    """On a slow machine the site opens without them, and says that they are being prepared."""
    if dailies.open_dailies_are_ready():
        return
    say("Getting the solvers ready (they are compiled once, which can take a minute)...")
    maker = threading.Thread(target=_make, args=(say,), name="first-dailies", daemon=True)
    maker.start()
    maker.join(PATIENCE_SECONDS)
    if maker.is_alive():
        say("Opening while the dailies are still being prepared.")


def _make(say: Callable[[str], None]) -> None:
    try:
        for solitaire, day in dailies.missing_dailies(dailies.open_days()):
            say(f"Finding a fair deal of {solitaire.title()} for {day}...")
            dailies.ensure_daily(solitaire, day)
        say("The open dailies are ready.")
    finally:
        connection.close()

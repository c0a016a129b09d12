"""The dailies that are open when a server starts. Workers make those to come."""

import subprocess
import sys
import threading
from collections.abc import Callable

from django.db import connection

from engine import SOLITAIRES
from games import dailies

PATIENCE_SECONDS = 30  # With installing before it, a first start stays under a minute.

_COMPILE = "import engine, solver, sys; solver.warm_up(engine.SOLITAIRES[sys.argv[1]]())"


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
    _, *later = SOLITAIRES
    compilers = {solitaire: _start_compiling(solitaire) for solitaire in later}
    try:
        missing = list(dailies.missing_dailies(dailies.open_days()))
        for solitaire in SOLITAIRES:
            if solitaire in compilers:
                compilers[solitaire].wait()
            for day in (day for name, day in missing if name == solitaire):
                say(f"Finding a fair deal of {solitaire.title()} for {day}...")
                dailies.ensure_daily(solitaire, day)
        say("The open dailies are ready.")
    finally:
        connection.close()


def _start_compiling(solitaire: str) -> subprocess.Popen[bytes]:
    """Numba compiles on one core, so another process fills the kernel cache meanwhile.

    If it fails, this one compiles the same kernels as it needs them, and reports the cause.
    """
    command = [sys.executable, "-P", "-c", _COMPILE, solitaire]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL)

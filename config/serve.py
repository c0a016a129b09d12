"""`patience serve`: get everything ready, say so, and serve until told to stop."""

import errno
import gc
import signal
import socket
import sys
import threading

import django
from django.conf import settings

from config.errors import StartupError


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _listen(host: str, port: int) -> socket.socket:
    """Taken first, so that a port in use is reported before any slow work."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} is in use; choose another with --port.") from None
        reason = str(error.strerror).partition(" (")[0]
        raise StartupError(f"Cannot listen on {host} port {port} ({reason}).") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        return f"http://localhost:{port}/ and, from other devices, at this machine's address"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _prepare_games() -> None:
    import solver
    from games import dailies
    from games.queueing import enqueue

    if missing := list(dailies.missing_dailies(dailies.open_days())):
        say("Getting the solvers ready (they are compiled once, which can take a minute)...")
        solver.warm_up()
    for solitaire, day in missing:
        say(f"Shuffling and solving {solitaire.title()} for {day}...")
        dailies.ensure_daily(solitaire, day)
    for task in ("close_rounds", "prepare_dailies", "fill_pools"):
        enqueue(f"games.tasks.{task}")


def serve(host: str, port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    listener = _listen(host, port)
    settings.DATA_DIR  # noqa: B018 - reports a bad data folder before Django's set-up can wrap it
    django.setup()

    import solver
    from config import database, embedded, static_files, web_server

    database.migrate(say)
    static_files.collect_if_changed()
    _prepare_games()

    from config.asgi import application

    embedded.start_workers()
    threading.Thread(target=solver.warm_up, daemon=True).start()
    gc.freeze()  # What is loaded by now lives for good, so collections need not walk it.
    print(f"Patience Club is ready at {_address(listener)}", flush=True)
    web_server.run(application, listener)

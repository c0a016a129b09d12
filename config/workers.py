"""Celery's workers and beat, as threads of the web process or in processes of their own.

Threads suffice in both, as the solvers run without the GIL. They end with the process; a task
that is cut short is found again from the database.
"""

import contextlib
import gc
import os
import socket
import sys
import threading
from collections.abc import Iterable

from celery import beat
from celery.worker import WorkController
from django.conf import settings

import solver
from config.celery import app, make_app
from config.queues import QUEUES
from games.queueing import enqueue

# Two for hints, so that one hard position does not hold up everyone else's.
_EMBEDDED_QUEUES = ("hints", *QUEUES)

_PATIENT_QUEUES = ("solving", "reviews")
_UNHURRIED_SECONDS = 0.1
_DUE_AT_START = ("close_rounds", "prepare_dailies", "fill_pools")


def _work(queue: str, name: str, ready: threading.Event) -> None:
    if queue in _PATIENT_QUEUES and sys.platform == "linux":
        with contextlib.suppress(OSError):  # On Linux a thread has a priority of its own.
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
    own_app = make_app()  # An app holds one choice of queues, and reads it again on reconnecting.
    if queue != "hints" and not settings.REDIS_URL:
        # The broker in memory is polled, and every look interrupts the thread that serves moves.
        own_app.conf.CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": _UNHURRIED_SECONDS}
    WorkController(
        app=own_app,
        hostname=name,
        queues=[queue],
        pool="solo",
        concurrency=1,
        use_eventloop=False,  # There is one such loop to a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: ready.set(),
    ).start()


def start_workers(queues: Iterable[str]) -> None:
    """One worker for each name. Returns when all are taking tasks and the solvers are loaded."""
    app.loader.import_default_modules()
    app.finalize()
    for number, queue in enumerate(queues):
        ready, name = threading.Event(), f"{queue}-{os.getpid()}-{number}@{socket.gethostname()}"
        threading.Thread(target=_work, args=(queue, name, ready), name=name, daemon=True).start()
        ready.wait()
    solver.warm_up()
    gc.freeze()  # Numba lives for good, and walking it would pause every game.


def run_beat() -> None:
    """Never returns."""
    for task in _DUE_AT_START:
        enqueue(f"games.tasks.{task}")
    beat.Service(app, scheduler_cls=beat.Scheduler).start()


def embed() -> None:
    """Run every queue's worker, and beat, behind the calling thread."""

    def run() -> None:
        start_workers(_EMBEDDED_QUEUES)
        run_beat()

    threading.Thread(target=run, name="beat", daemon=True).start()

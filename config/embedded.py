"""Celery's workers and beat as threads of the web process."""

import contextlib
import os
import sys
import threading

from celery import beat
from celery.worker import WorkController

from config.celery import QUEUES, app

_PATIENT_QUEUES = ("solving", "reviews")


def _work(queue: str, name: str, ready: threading.Event) -> None:
    if queue in _PATIENT_QUEUES and sys.platform == "linux":
        with contextlib.suppress(OSError):  # On Linux a thread has a priority of its own.
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 5)
    WorkController(
        app=app,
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


def _start_all() -> None:
    app.loader.import_default_modules()
    app.finalize()
    # Two for hints, so that one hard position does not hold up everyone else's.
    for number, queue in enumerate(("hints", *QUEUES)):
        ready, name = threading.Event(), f"{queue}{number}@{os.getpid()}"
        threading.Thread(target=_work, args=(queue, name, ready), name=name, daemon=True).start()
        ready.wait()  # Workers pick their queue through the shared app, so one starts at a time.
    beat.Service(app, scheduler_cls=beat.Scheduler).start()


def start_workers() -> None:
    """They end with the process. A task cut short is found again at the next start."""
    threading.Thread(target=_start_all, name="beat", daemon=True).start()

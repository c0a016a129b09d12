"""Celery's workers and beat, as threads of the web process or in processes of their own.

Threads suffice in both, as the solvers run without the GIL. They end with the process; a task
that is cut short is found again from the database.
"""

import contextlib
import gc
import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from celery import beat, current_app
from celery.worker import WorkController
from celery.worker.consumer import Consumer
from django.conf import settings
from django.utils.module_loading import import_string

import solver
from operations import heartbeats
from operations.processes.pulse_file import PulseFile
from operations.queues import QUEUES

logger = logging.getLogger(__name__)

# Two for hints, so that one hard position does not hold up everyone else's.
_EMBEDDED_QUEUES = ("hints", *QUEUES)

_PATIENT_QUEUES = ("solving", "reviews")
_UNHURRIED_SECONDS = 0.1
_RESTART_SECONDS = 2


def _keep_running(name: str, run: Callable[[], object]) -> None:
    """Celery stops when Redis refuses a command, say, and counts on its process to end."""
    while True:
        try:
            run()
        except Exception:
            logger.exception("%s failed.", name)
        heartbeats.forget(name)
        logger.error("%s stopped, and starts again in %s seconds.", name, _RESTART_SECONDS)
        time.sleep(_RESTART_SECONDS)


def _work(queue: str, name: str, ready: threading.Event, pulse: PulseFile) -> None:
    class HeardConsumer(Consumer):
        def perform_pending_operations(self) -> None:
            """Called between tasks, and every two seconds while idle and connected."""
            super().perform_pending_operations()
            pulse.hear(name)
            heartbeats.hear(name, queue)

    if queue in _PATIENT_QUEUES and sys.platform == "linux":
        with contextlib.suppress(OSError):  # On Linux a thread has a priority of its own.
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
    # An app holds one choice of queues, and reads it again on reconnecting.
    own_app = import_string(settings.MAKE_CELERY_APP)()
    if queue != "hints" and not settings.REDIS_URL:
        # The broker in memory is polled, and every look interrupts the thread that serves moves.
        own_app.conf.broker_transport_options = {"polling_interval": _UNHURRIED_SECONDS}
    WorkController(
        app=own_app,
        hostname=name,
        queues=[queue],
        pool="solo",
        concurrency=1,
        consumer_cls=HeardConsumer,
        use_eventloop=False,  # There is one such loop to a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: ready.set(),
    ).start()


def start_workers(queues: Sequence[str], pulse_file: Path | None = None) -> None:
    """One worker for each name. Returns when all are taking tasks and the solvers are loaded."""
    current_app.loader.import_default_modules()
    current_app.finalize()
    process = f"{os.getpid()}@{socket.gethostname()}"
    named = {f"{queue}-{number}-{process}": queue for number, queue in enumerate(queues)}
    pulse = PulseFile(pulse_file, named)
    for name, queue in named.items():
        ready = threading.Event()
        work = partial(_work, queue, name, ready, pulse)
        threading.Thread(target=_keep_running, args=(name, work), name=name, daemon=True).start()
        ready.wait()
    solver.warm_up()
    gc.freeze()  # Numba lives for good, and walking it would pause every game.


class SteadyScheduler(beat.Scheduler):
    """Celery's own would wait out all the time by which the system's clock is set back."""

    _ticked_at = 0.0

    def tick(self, *arguments: Any, **options: Any) -> Any:
        last, self._ticked_at = self._ticked_at, time.time()
        if self._ticked_at < last:
            self.schedule.clear()
            self.setup_schedule()
            self.populate_heap()
        return super().tick(*arguments, **options)


def run_beat(pulse_file: Path | None = None) -> None:
    """Returns on Ctrl-C or SIGTERM."""
    pulse = PulseFile(pulse_file, ["beat"])

    class HeardScheduler(SteadyScheduler):
        def apply_async(self, *arguments: Any, **options: Any) -> Any:
            sent = super().apply_async(*arguments, **options)
            pulse.hear("beat")
            heartbeats.hear("beat", heartbeats.BEAT)
            return sent

    beat.Service(current_app, scheduler_cls=HeardScheduler).start()


def embed() -> None:
    """Run every queue's worker, and beat, behind the calling thread."""

    def run() -> None:
        start_workers(_EMBEDDED_QUEUES)
        _keep_running("beat", run_beat)

    threading.Thread(target=run, name="beat", daemon=True).start()

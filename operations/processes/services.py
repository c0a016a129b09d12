"""The long-running commands: `serve`, `worker` and `beat`.

Most imports are inside the functions, since they need Django to have been set up.
"""

import contextlib
import gc
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import django
from django.conf import settings
from django.utils.module_loading import import_string

from common.data_folder import keep_new_files_private
from common.errors import StartupError
from operations.processes import listening
from operations.queues import with_mail

# After each system call the event loop waits for a busy thread's turn to end: by default for 5 ms.
_TURN_SECONDS = 0.0002


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _running(*, shares_work: bool) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    keep_new_files_private()
    with contextlib.suppress(KeyboardInterrupt):
        if not settings.REDIS_URL and shares_work:
            raise StartupError("Separate processes are joined by Redis: set REDIS_URL.")
        django.setup()
        from operations import heartbeats

        heartbeats.keep_reporting()
        yield


def serve(host: str, port: int, *, web_only: bool) -> None:
    listener = listening.listen(host, port)  # First, so that a port in use is reported at once.
    with _running(shares_work=web_only):
        from operations.processes import event_loop

        event_loop.install_uvloop()

        from django.db import connection

        from operations import static_files
        from operations.processes import first_dailies, start_up, web_server, workers

        start_up.migrate(say)
        start_up.make_push_keys()
        start_up.check_redis(say)
        static_files.collect_if_changed()
        first_dailies.prepare(say)
        connection.close()

        application = import_string(settings.ASGI_APPLICATION)
        if not web_only:
            workers.embed()
        gc.freeze()  # What is loaded by now lives for good, so collections need not walk it.
        sys.setswitchinterval(_TURN_SECONDS)
        print(f"Patience Club is ready at {listening.address(listener)}", flush=True)
        web_server.run(application, listener)


def work(queues: Sequence[str], threads: int, pulse: Path | None) -> None:
    with _running(shares_work=True):
        from operations.processes import start_up, workers

        queues = with_mail(queues)
        start_up.check_redis(say)
        workers.start_workers(queues * threads, pulse)
        say(f"Working on: {', '.join(queues)}")
        threading.Event().wait()


def beat(pulse: Path | None) -> None:
    with _running(shares_work=True):
        from operations.processes import start_up, workers

        start_up.check_redis(say)
        say("Keeping the schedule")
        workers.run_beat(pulse)

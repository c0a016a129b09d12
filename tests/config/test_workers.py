import ssl

import pytest
import time_machine
from celery import beat

from config.celery import app, make_app
from operations.processes import workers
from operations.processes.pulse_file import PulseFile


def test_every_scheduled_task_exists_is_due_at_the_start_and_expires():
    for entry in beat.Scheduler(app).schedule.values():
        assert entry.task in app.tasks
        assert entry.is_due().is_due
        assert entry.options["expires"]


def test_the_broker_checks_the_certificate_of_a_secure_redis(settings):
    settings.REDIS_URL = "rediss://127.0.0.1:1/0"
    assert make_app().connection_for_write().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}


def test_a_worker_that_stops_or_fails_is_started_again(monkeypatch):
    endings = [KeyboardInterrupt, RuntimeError, None]

    def run():
        if ending := endings.pop():
            raise ending

    monkeypatch.setattr(workers, "_RESTART_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        workers._keep_running("worker", run)


def test_a_pulse_is_as_old_as_its_quietest_part(tmp_path):
    file = tmp_path / "pulse"
    pulse, times = PulseFile(file, "ab"), []
    for now, part in ((100, "a"), (200, "b"), (300, "b"), (400, "a")):
        with time_machine.travel(now, tick=False):
            pulse.hear(part)
        times.append(file.stat().st_mtime)
    assert times == [0, 100, 100, 300]

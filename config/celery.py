"""Celery's broker, routes and schedule.

No task relies on being delivered once, or at all: each finds what is due in the database. So
none is retried or has a time limit, and it does no harm that Redis may deliver a killed worker's
task again an hour later.
"""

import os
import ssl
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlencode

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# From Django 6.1 the checks query the database, and a worker must start while that is away.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

_QUEUE_OF = {
    "accounts.tasks.send_mail": "mail",
    "leaderboards.tasks.send_pushes": "mail",
    "together.tasks.send_posts": "mail",
    "games.tasks.answer_question": "hints",
    "games.tasks.prepare_dailies": "solving",
    "games.tasks.fill_pools": "solving",
    "games.tasks.stock_pool": "solving",
    "games.tasks.clear_deals": "reviews",  # It takes its time.
    "coach.tasks.*": "reviews",
}

_SECONDS_BETWEEN = {
    "accounts.tasks.send_mail": 3,
    "accounts.tasks.tidy_up": 900,
    "coach.tasks.publish_closed_days": 300,
    "coach.tasks.queue_scrutiny": 300,
    "coach.tasks.tidy_up": 900,
    "coach.tasks.work": 30,
    "games.tasks.clear_deals": 6 * 3600,
    "games.tasks.close_rounds": 30,
    "games.tasks.fill_pools": 300,
    "games.tasks.pack_logs": 5,
    "games.tasks.prepare_dailies": 600,
    "leaderboards.tasks.announce_overtaking": 10,
    "leaderboards.tasks.keep_rank_index": 10,
    "leaderboards.tasks.review_streaks": 30,
    "leaderboards.tasks.send_pushes": 10,
    "leaderboards.tasks.send_reminders": 60,
    "operations.tasks.shrink_file": 3600,
    "together.tasks.referee_races": 15,
    "together.tasks.send_posts": 10,
    "together.tasks.tidy_up": 300,
}


def _scheduled(task: str, seconds: int) -> dict[str, Any]:
    return {
        "task": task,
        "schedule": seconds,
        # Beat would wait a whole interval first, and a laptop's server may not run for so long.
        "last_run_at": datetime.fromtimestamp(0, UTC),
        # Workers that were away then skip the pile that beat has left them.
        "options": {"expires": max(seconds, 30)},
    }


def _broker(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {
            "broker_url": "memory://localhost/",
            "broker_transport_options": {"polling_interval": 0.01},
        }
    timeouts = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
    address, _, query = redis_url.partition("?")
    # kombu fails on any other option.
    options = urlencode([each for each in parse_qsl(query) if each[0].startswith("ssl_")])
    return {
        "broker_url": f"{address}?{options}" if options else address,
        "broker_transport_options": timeouts,
        # Left to itself, kombu takes any certificate.
        "broker_use_ssl": address.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    }


def make_app() -> Celery:
    made = Celery("patience", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.update(
        _broker(settings.REDIS_URL),
        broker_connection_max_retries=None,  # Workers wait for Redis as long as it takes.
        broker_connection_retry_on_startup=True,
        beat_schedule={task: _scheduled(task, every) for task, every in _SECONDS_BETWEEN.items()},
        result_expires=None,  # No result is kept, so beat has none to clean up.
        task_default_queue="background",
        task_ignore_result=True,
        task_routes={task: {"queue": queue} for task, queue in _QUEUE_OF.items()},
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()  # For every thread, not only this one.

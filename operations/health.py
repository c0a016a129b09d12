"""Whether this process can do its job."""

import logging
import time
from functools import lru_cache

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from redis import RedisError

from games.dailies import open_dailies_are_ready
from games.live import writer
from operations import heartbeats
from operations.models import Probe
from realtime.repeated_warnings import warn_seldom

logger = logging.getLogger(__name__)


@lru_cache(maxsize=1)
def _try_a_write(second: int) -> None:
    """Anyone may ask for a health check, so one that went through stands for its whole second."""
    Probe.objects.bulk_create(
        [Probe(pk=1, written_at=timezone.now())],
        update_conflicts=True,
        update_fields=["written_at"],
        unique_fields=["pk"],
    )


def _essentials() -> dict[str, bool]:
    checks = {"database": False, "dailies": False}
    try:
        checks["dailies"] = open_dailies_are_ready()
        _try_a_write(int(time.monotonic()))
    except DatabaseError as error:
        warn_seldom(logger, "The database takes no moves; is it up, and its disk free? %s", error)
    else:
        # A full disk may still have room for one row that is written over.
        checks["database"] = not writer.is_failing()
    return checks


def _other_processes() -> dict[str, bool]:
    try:
        absent = heartbeats.absent()
    except RedisError:
        return {"redis": False}
    if absent:
        warn_seldom(logger, "No `worker` or `beat` is running for: %s.", ", ".join(absent))
    return {
        "redis": True,
        "workers": set(absent) <= {heartbeats.BEAT},
        "beat": heartbeats.BEAT not in absent,
    }


def _answer(checks: dict[str, bool]) -> HttpResponse:
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def healthz(request: HttpRequest) -> HttpResponse:
    """200 while games can be played, which they can without Redis."""
    return _answer(_essentials())


def readyz(request: HttpRequest) -> HttpResponse:
    """200 when every part answers."""
    return _answer(_essentials() | (_other_processes() if settings.REDIS_URL else {}))

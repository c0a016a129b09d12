"""Whether this process can do its job."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import RedisError

from games.dailies import open_dailies_are_ready
from realtime.redis_client import redis_client


def _essentials() -> dict[str, bool]:
    try:
        return {"database": True, "dailies": open_dailies_are_ready()}
    except DatabaseError:
        return {"database": False, "dailies": False}


def _redis_answers() -> bool:
    try:
        return bool(redis_client(settings.REDIS_URL).ping())
    except RedisError:
        return False


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once games can be played, which they can without Redis."""
    checks = _essentials()
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def readyz(request: HttpRequest) -> HttpResponse:
    """200 when every part answers."""
    checks = _essentials() | ({"redis": _redis_answers()} if settings.REDIS_URL else {})
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)

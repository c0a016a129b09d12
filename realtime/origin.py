"""Who is at the other end of a socket."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie

from accounts.models import Player
from accounts.sessions import session_player


def _header(scope: Mapping[str, Any], name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def is_own_origin(scope: Mapping[str, Any]) -> bool:
    """Exactly this site. Channels' validator would let in any port of an allowed host."""
    origin, host = _header(scope, b"origin"), _header(scope, b"host")
    if settings.SITE_URL and urlsplit(settings.SITE_URL).netloc == host:
        return origin == settings.SITE_URL
    return origin in (f"http://{host}", f"https://{host}", settings.SITE_URL or None)


def session_key(scope: Mapping[str, Any]) -> str | None:
    return parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)


def player_of(key: str | None) -> Player | None:
    return session_player(import_module(settings.SESSION_ENGINE).SessionStore(key))

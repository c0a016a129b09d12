"""Who is at the other end of a socket."""

import logging
from collections.abc import Mapping
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie

from accounts import languages, tokens
from accounts.models import Player
from accounts.sessions import session_player
from realtime.repeated_warnings import warn_seldom

logger = logging.getLogger(__name__)

ORIGIN_FAULT = (
    "A page at %s reached this site as %s, and was refused. If the first is the site's own "
    "address, its proxy must pass on Host with its port, or PATIENCE_URL must be set to it."
)


def _header(scope: Mapping[str, Any], name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def is_own_origin(scope: Mapping[str, Any]) -> bool:
    """Exactly this site. Channels' validator would let in any port of an allowed host."""
    origin, host = _header(scope, b"origin"), _header(scope, b"host")
    if settings.SITE_URL and urlsplit(settings.SITE_URL).netloc == host:
        is_own = origin == settings.SITE_URL
    else:
        is_own = origin in (f"http://{host}", f"https://{host}", settings.SITE_URL or None)
    if origin and not is_own:
        warn_seldom(logger, ORIGIN_FAULT, origin[:100], host[:100])
    return is_own


def token_secret(scope: Mapping[str, Any]) -> str | None:
    return tokens.secret_in(_header(scope, b"authorization"))


def session_key(scope: Mapping[str, Any]) -> str | None:
    return parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)


def language(scope: Mapping[str, Any], player: Player | None) -> str:
    cookies = parse_cookie(_header(scope, b"cookie"))
    return languages.of_visit(player, cookies, _header(scope, b"accept-language"))


def player_of(key: str | None) -> Player | None:
    return session_player(import_module(settings.SESSION_ENGINE).SessionStore(key))

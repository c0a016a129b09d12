"""Who takes turns at costly work: each account, and all the guests of one network together."""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import Player
from common.errors import BusyError
from games.cache_lock import CacheLock

PLACES = 16  # Half of the requests that a process serves at once.
PATIENCE_SECONDS = 20
_LEASE_SECONDS = 60

_places_held: Counter[str] = Counter()
_counting = threading.Lock()


def party_of(player: Player | None, request: HttpRequest | None = None) -> str:
    """Guests cost nothing to make, so having more of them must not bring more turns."""
    if player and not (player.is_guest and request):
        return f"player-{player.pk}"
    network = _network(request) if request else ""
    return "network-" + salted_hmac("party", network, algorithm="sha256").hexdigest()[:16]


def party_of_socket(player: Player | None, scope: Mapping[str, Any]) -> str:
    return party_of(player, ASGIRequest({**scope, "method": "GET"}, BytesIO()))


def _network(request: HttpRequest) -> str:
    try:
        address = ip_address(get_adapter().get_client_ip(request))
    except PermissionDenied:
        return ""
    if isinstance(address, IPv6Address):  # One home has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return str(address)


@contextmanager
def request_turn(party: str) -> Iterator[None]:
    """For seconds of work inside a request: a party's requests do it one at a time."""
    lock = CacheLock(f"request-turn:{party}", _LEASE_SECONDS)
    with _place_to_wait(party), lock.held(PATIENCE_SECONDS):
        yield


@contextmanager
def _place_to_wait(party: str) -> Iterator[None]:
    """A waiting request holds a thread. No party takes more places than it leaves free."""
    with _counting:
        if _places_held[party] >= PLACES - _places_held.total():
            raise BusyError(gettext("Earlier work is still being done. Try again in a moment."))
        _places_held[party] += 1
    try:
        yield
    finally:
        with _counting:
            _places_held[party] -= 1
            if not _places_held[party]:
                del _places_held[party]

"""The browsers' push services: which may be posted to, and the posting."""

import re
from contextlib import closing
from email.utils import parseaddr
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.http import is_same_domain

from leaderboards.models import Device, PushKeys

SECONDS_OF_PATIENCE = 3.0
# Strict enough that every parser takes it, and finds the same host in it.
_LABEL = r"(?!xn--)[a-z0-9-]{1,63}"
_ENDPOINT = re.compile(rf"(?P<scheme>https?)://(?P<host>({_LABEL}\.)*{_LABEL}(:[0-9]+)?)/[!-~]*")


class UnknownServiceError(Exception):
    pass


class Answer(NamedTuple):
    status: int | None  # None if the service gave none.
    retry_after: int = 0  # Seconds.


def is_known(endpoint: str) -> bool:
    parts = _ENDPOINT.fullmatch(endpoint)
    return parts is not None and any(
        parts["scheme"] == known.scheme and is_same_domain(parts["host"], known.netloc.lstrip("*"))
        for known in map(urlsplit, settings.PUSH_SERVICES)
    )


def origin_of(endpoint: str) -> str:
    parts = urlsplit(endpoint)
    return f"{parts.scheme}://{parts.netloc}"


def keys() -> PushKeys:
    """Made by the first process to need them."""
    if made := PushKeys.objects.first():
        return made
    from webpush.vapid import VAPID  # Only where it is used, as it is slow to load.

    private, public, for_browsers = VAPID.generate_keys()
    pair = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return PushKeys.objects.get_or_create(pk=1, defaults=pair)[0]


def post(device: Device, message: dict[str, str], seconds_to_live: int) -> Answer:
    """`http.client` follows no redirect and takes no proxy from the environment."""
    if not is_known(device.endpoint):
        raise UnknownServiceError
    body, headers = _sealed(device, message, seconds_to_live)
    parts = urlsplit(device.endpoint)
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    path = device.endpoint.removeprefix(origin_of(device.endpoint))
    try:
        with closing(connect(parts.netloc, timeout=SECONDS_OF_PATIENCE)) as service:
            service.request("POST", path, body, headers)
            with service.getresponse() as answer:
                wait = answer.headers.get("Retry-After", "")
                return Answer(answer.status, int(wait) if re.fullmatch(r"\d{1,9}", wait) else 0)
    except (OSError, HTTPException):
        return Answer(None)


def _sealed(device: Device, message: dict[str, str], ttl: int) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    pair = keys()
    sender = WebPush(pair.private.encode(), pair.public.encode(), _contact(device), ttl)
    subscription = WebPushSubscription.model_validate(
        {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    sealed = sender.get(message, subscription)
    return sealed.encrypted, {name: str(value) for name, value in sealed.headers.items()}


def _contact(device: Device) -> str:
    """Apple refuses a signature whose contact is at localhost, as the default sender is."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if not sender.endswith("@localhost"):
        return sender
    return f"postmaster@{urlsplit(settings.SITE_URL or device.site_url).hostname}"

"""Posting to an address that a player gave us, if its host is on a list of the operator's."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.http import is_same_domain

# Strict enough that every parser takes it, and finds the same host in it.
_LABEL = r"(?!xn--)[a-z0-9-]{1,63}"
_ADDRESS = re.compile(rf"(?P<scheme>https?)://(?P<host>({_LABEL}\.)*{_LABEL}(:[0-9]+)?)/[!-~]*")
_LONGEST_WAIT_SECONDS = 24 * 3600  # Or one wild Retry-After would silence a service for years.


class UnlistedHostError(Exception):
    pass


class Answer(NamedTuple):
    status: int | None  # None if the service gave none.
    retry_after: int = 0  # Seconds.
    sent: bool = True  # False if the service cannot have had the whole request.

    @property
    def asks_to_wait(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or (self.status or 0) >= 500

    @property
    def is_gone(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def is_listed(address: str, origins: Iterable[str]) -> bool:
    parts = _ADDRESS.fullmatch(address)
    return parts is not None and any(
        parts["scheme"] == known.scheme and is_same_domain(parts["host"], known.netloc.lstrip("*"))
        for known in map(urlsplit, origins)
    )


def origin_of(address: str) -> str:
    """All of an address that may be logged. The rest is a secret."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}"


def post(
    address: str, body: bytes, headers: Mapping[str, str], *, origins: Iterable[str], seconds: float
) -> Answer:
    """`http.client` follows no redirect and takes no proxy from the environment."""
    if not is_listed(address, origins):
        raise UnlistedHostError
    parts, sent = urlsplit(address), False
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=seconds)) as service:
            service.request("POST", address.removeprefix(origin_of(address)), body, headers)
            sent = True
            with service.getresponse() as answer:
                return Answer(answer.status, _seconds(answer.headers.get("Retry-After", "")))
    except (OSError, HTTPException):
        return Answer(None, sent=sent)


def _seconds(header: str) -> int:
    asked = math.ceil(float(header)) if re.fullmatch(r"\d{1,9}(\.\d+)?", header) else 0
    return min(asked, _LONGEST_WAIT_SECONDS)

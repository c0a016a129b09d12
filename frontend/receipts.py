"""A form is acted on once, and a repeat of it is given the first one's answer, cookies and all.

An answer may hold a new session or a recovery code. So it is stored encrypted, under a key made
from the browser's cookie and the whole of the form: only a true repeat can find it or read it.
"""

import json
import logging
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from frontend.models import Receipt

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(minutes=30)
GIVEN_UP_AFTER = timedelta(minutes=1)  # The process that had the form must have died.
_POLL_SECONDS = 0.05


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    content: bytes
    cookies: list[str]
    sessions: set[str]  # The browser's, before and after.


def answer_once(
    request: HttpRequest, browser: str, act: Callable[[HttpRequest], HttpResponseBase]
) -> HttpResponseBase:
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    sent = json.dumps([browser, request.get_full_path(), sorted(request.POST.lists()), *files])
    secret = salted_hmac("receipt", sent, algorithm="sha512").digest()
    key, seal = secret[:32].hex(), Fernet(urlsafe_b64encode(secret[32:]))
    if sealed := _earlier_answer(key):
        return _unpack(request, seal.decrypt(sealed))
    response = act(request)
    receipt = Receipt.objects.filter(key=key)
    try:
        if isinstance(response, HttpResponse) and response.status_code < 400:
            sealed = seal.encrypt(_pack(request, response)).decode()
            receipt.update(sealed_answer=sealed, expires_at=timezone.now() + KEPT_FOR)
        else:
            receipt.delete()  # A refusal did nothing, and the next try may fare better.
    except OperationalError as error:
        logger.warning("A form was answered without a receipt: %s", error)
    return response


def _earlier_answer(key: str) -> str | None:
    """Waits for one that is on its way. With None, it falls to the caller to act."""
    while True:
        now = timezone.now()
        receipt = Receipt.objects.filter(key=key, expires_at__gt=now).first()
        if receipt is None:
            Receipt.objects.filter(expires_at__lte=now).delete()
            _, is_first = Receipt.objects.get_or_create(
                key=key, defaults={"expires_at": now + GIVEN_UP_AFTER}
            )
            if is_first:
                return None
        elif receipt.sealed_answer:
            return receipt.sealed_answer
        time.sleep(_POLL_SECONDS)


def _session(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _pack(request: HttpRequest, response: HttpResponse) -> bytes:
    given = response.cookies.get(settings.SESSION_COOKIE_NAME)
    answer = _Answer(
        response.status_code,
        dict(response.items()),
        response.content,
        [cookie.OutputString() for cookie in response.cookies.values()],
        {_session(request), given.value if given else _session(request)},
    )
    return zlib.compress(msgspec.msgpack.encode(answer))


def _unpack(request: HttpRequest, packed: bytes) -> HttpResponse:
    answer = msgspec.msgpack.decode(zlib.decompress(packed), type=_Answer)
    response: HttpResponse
    if location := answer.headers.get("Location"):
        response = HttpResponseRedirect(location, status=answer.status, headers=answer.headers)
    else:
        response = HttpResponse(answer.content, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    session = _session(request)
    # A request beside the first may have found the old session gone, and cleared the cookie.
    if session in answer.sessions or (location and not session):
        return response
    return HttpResponseRedirect("/")  # The browser has since signed in or out.

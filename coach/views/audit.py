from collections.abc import AsyncIterator, Iterator
from datetime import date, timedelta

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import compress_sequence
from django.views.decorators.http import require_safe

from coach.audit import publishing
from games import dailies

_DAYS_BACK = timedelta(days=7)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    seals = publishing.seals_since(dailies.days_to_keep_ready()[0] - _DAYS_BACK)
    context = {
        "sealed": [seal for seal in seals if not seal.download],
        "closed": [seal for seal in reversed(seals) if seal.download],
    }
    return render(request, "coach/audit.html", context)


@require_safe
def download(request: HttpRequest, solitaire: str, day: date) -> StreamingHttpResponse:
    pieces = publishing.day_file(publishing.daily_on(solitaire, day))
    headers = {"Content-Disposition": content_disposition_header(True, f"{solitaire}-{day}.json")}
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        # The middleware would gzip each piece by itself, and clients stop after the first.
        pieces, headers["Content-Encoding"] = compress_sequence(pieces), "gzip"
    headers["Vary"] = "Accept-Encoding"
    return StreamingHttpResponse(_as_wanted(pieces), "application/json", headers=headers)


async def _as_wanted(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending anything."""
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece

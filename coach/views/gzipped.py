"""Answering with JSON that is kept compressed."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Callable
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import get_conditional_response

_PIECE_BYTES = 2**20


def json_response(
    request: HttpRequest, version: str, gzipped: Callable[[], bytes], stream: bool = False
) -> HttpResponseBase:
    """A client may keep it, but asks each time, since the right to see it can be lost."""
    etag = f'W/"{version}"'
    headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
    response = HttpResponse(content_type="application/json", headers=headers)
    if (already_had := get_conditional_response(request, etag, None, response)) is not response:
        return already_had or response
    body: BytesIO | gzip.GzipFile = BytesIO(gzipped())
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response["Content-Encoding"] = "gzip"
    else:
        body = gzip.GzipFile(fileobj=body)
    if stream:
        return StreamingHttpResponse(_pieces(body), headers=response.headers)
    response.content = body.read()
    return response


async def _pieces(body: BytesIO | gzip.GzipFile) -> AsyncIterator[bytes]:
    while piece := await asyncio.to_thread(body.read, _PIECE_BYTES):
        yield piece

"""A response that is sent while it is being made."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

_CHUNK_BYTES = 2**16


class StreamedText(StreamingHttpResponse):
    """Under ASGI, Django would run an ordinary iterator to its end before it sent any of it."""

    def __init__(self, pieces: Iterable[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(_chunks(pieces), *args, **kwargs)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = iter(self)
        take = sync_to_async(lambda: next(chunks, None))  # In the request's own thread.
        while (chunk := await take()) is not None:
            yield chunk


def _chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)

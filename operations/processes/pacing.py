"""Making a long answer only as fast as its client reads it. daphne would hold all the rest."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

# An answer that waits keeps its thread, so slow clients must never have them all.
MOST_WAITING = 8
STALLED_SECONDS = 30


class _Valve(asyncio.Event):
    """What Twisted calls a push producer. It is set while there is room for more."""

    pauseProducing = asyncio.Event.clear  # noqa: N815
    resumeProducing = stopProducing = asyncio.Event.set  # noqa: N815


def _is_open(request: Any) -> bool:
    return not request.finished and request.channel is not None


class Pacer:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(MOST_WAITING)

    @asynccontextmanager
    async def writing(self, request: Any) -> AsyncIterator[None]:
        """Afterwards, waits until what was written is on its way."""
        if not _is_open(request) or self._places.locked():
            yield
            return
        valve = _Valve()
        valve.set()
        request.registerProducer(valve, True)
        try:
            yield
            async with self._places, asyncio.timeout(STALLED_SECONDS):
                await valve.wait()
        except TimeoutError:
            request.transport.abortConnection()
        finally:
            if _is_open(request):
                request.unregisterProducer()

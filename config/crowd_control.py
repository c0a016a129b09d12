"""A queue at the door for HTTP requests."""

import asyncio
from typing import Any

REQUESTS_AT_ONCE = 32


class FewAtOnce:
    """Django gives each request a thread and a connection, however many arrive together.

    Past a few dozen they only slow one another, and time out waiting for the database.
    """

    def __init__(self, application: Any) -> None:
        self._application = application
        self._places = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with self._places:
            await self._application(scope, receive, send)

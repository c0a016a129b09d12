"""A queue at the door for HTTP requests, and the threads that serve them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

REQUESTS_AT_ONCE = 32


class RequestThreads:
    """Django would start a thread and a connection for each request, however many came together.

    Past a few dozen they only slow one another, and time out waiting for the database. A thread
    that is kept also keeps its SQLite connection, with the schema and statements already parsed.
    """

    def __init__(self, application: Any) -> None:
        self._application = application
        self._places = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with self._places:
            thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
            try:
                async with ThreadSensitiveContext(executor=thread):
                    await self._application(scope, receive, send)
            except BaseException:
                thread.shutdown(wait=False)
                raise
            self._idle.append(thread)

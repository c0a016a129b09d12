from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import close_old_connections

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# With the requests' threads and the writer, these fit within PostgreSQL's pool.
_threads = ThreadPoolExecutor(6, "socket-database")


async def in_thread(
    function: Callable[Parameters, Result], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    """Run database code off the event loop. Channels' own way has one thread for all sockets."""

    def call() -> Result:
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await sync_to_async(call, thread_sensitive=False, executor=_threads)()

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


async def in_thread(
    function: Callable[Parameters, Result], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    """Run database code off the event loop, without queueing behind every other socket's."""
    result: Result = await DatabaseSyncToAsync(function, thread_sensitive=False)(*args, **kwargs)
    return result

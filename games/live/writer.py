"""One writer for the process, which commits the waiting commands of all its games together."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from django.db import InterfaceError, OperationalError, connection

from games import log
from realtime.database import in_thread

_thread = ThreadPoolExecutor(1, "writer")

_FAILURE_STANDS_SECONDS = 10  # Or a process that was sent no more moves would never be well again.
_failing_until = 0.0


def is_failing() -> bool:
    """Whether the database refused the latest moves."""
    return time.monotonic() < _failing_until


def _commit(records: list[log.Record]) -> list[bool | Exception]:
    global _failing_until
    try:
        stored = log.append(records)
    except Exception as error:
        if _is_the_databases_own(error):
            _failing_until = time.monotonic() + _FAILURE_STANDS_SECONDS
            connection.close()  # Connect afresh next time.
        elif len(records) > 1:
            # One game's fault, such as its having just been deleted, must not fail the others.
            return [result for record in records for result in _commit([record])]
        return [error] * len(records)
    _failing_until = 0.0
    return list(stored)


def _is_the_databases_own(error: Exception) -> bool:
    is_deadlock = getattr(error.__cause__, "sqlstate", None) == "40P01"
    return isinstance(error, OperationalError | InterfaceError) and not is_deadlock


class _Writer:
    def __init__(self) -> None:
        self.waiting: list[tuple[log.Record, asyncio.Future[bool]]] = []
        self.draining: asyncio.Task[None] | None = None

    async def drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self.waiting[: log.BATCH_SIZE]:
            del self.waiting[: len(batch)]
            results = await loop.run_in_executor(_thread, _commit, [record for record, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)
        self.draining = None


_writers: WeakKeyDictionary[asyncio.AbstractEventLoop, _Writer] = WeakKeyDictionary()


async def store(record: log.Record) -> bool:
    """True once the command is committed; False if another took its version first."""
    if record.ends and connection.features.has_select_for_update:
        # An ending takes many statements. Where rows lock one by one, moves need not wait for it.
        return (await in_thread(log.append, [record]))[0]
    loop = asyncio.get_running_loop()
    writer = _writers.get(loop) or _writers.setdefault(loop, _Writer())
    future: asyncio.Future[bool] = loop.create_future()
    writer.waiting.append((record, future))
    writer.draining = writer.draining or loop.create_task(writer.drain())
    return await future


def disconnect() -> None:
    """Close the writer's connection to the database. It opens another when next needed."""
    _thread.submit(lambda: connection.close()).result()

"""One timer for all of a process's sockets of a kind, so that they share its few queries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)

Member = TypeVar("Member")


class Ticker(Generic[Member]):
    """Calls ``beat`` with its members every so often, for as long as it has any."""

    def __init__(self, seconds: float, beat: Callable[[list[Member]], Awaitable[None]]) -> None:
        self.seconds = seconds
        self._beat = beat
        self._members: set[Member] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, member: Member) -> None:
        self._members.add(member)
        self._task = self._task or asyncio.create_task(self._run())

    def discard(self, member: Member) -> None:
        self._members.discard(member)
        if self._task and not self._members:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(self.seconds)
            try:
                await self._beat(list(self._members))
            except Exception:
                logger.exception("A beat failed. The next will make up for it.")

"""One socket's questions that are out with the workers."""

import asyncio
import itertools
import time
from typing import NamedTuple

from accounts.errors import BusyError
from games.live.messages import Request
from games.queueing import enqueue
from realtime.broadcast import layer

PATIENCE_SECONDS = 15
AT_ONCE = 8

_tickets = itertools.count()


class Asked(NamedTuple):
    request: Request
    at: float
    timer: asyncio.TimerHandle


class OpenQuestions:
    """Each comes back as a ``question.answered`` event, with no answer if none came in time."""

    __slots__ = ("_asked", "_channel")

    def __init__(self, channel: str) -> None:
        self._channel = channel
        self._asked: dict[int, Asked] = {}

    def ask(self, game_id: str, request: Request) -> None:
        if len(self._asked) >= AT_ONCE:
            raise BusyError("The solver is still working on your earlier questions.")
        ticket, loop = next(_tickets), asyncio.get_running_loop()
        timer = loop.call_later(PATIENCE_SECONDS, self._give_up, ticket)
        self._asked[ticket] = Asked(request, time.perf_counter(), timer)
        loop.run_in_executor(None, self._send, game_id, request, ticket)

    def take(self, ticket: int) -> Asked | None:
        """The question, unless it has had its reply."""
        if asked := self._asked.pop(ticket, None):
            asked.timer.cancel()
        return asked

    def _send(self, game_id: str, request: Request, ticket: int) -> None:
        arguments = (request.type, game_id, request.version, self._channel, ticket)
        if not enqueue("games.tasks.answer_question", *arguments, expires=PATIENCE_SECONDS):
            self._give_up(ticket)

    def _give_up(self, ticket: int) -> None:
        layer().post(self._channel, {"type": "question.answered", "ticket": ticket, "answer": None})

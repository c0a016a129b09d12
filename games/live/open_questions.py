"""One socket's questions that wait for the solver."""

import asyncio
import itertools
import time
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext

from accounts.models import Player
from common.errors import BusyError
from common.formats import active_language
from games import parties
from games.hints import Answer
from games.live import solver_queue
from games.live.protocol import Request
from realtime.broadcast import layer

PATIENCE_SECONDS = 15
AT_ONCE = 8

_tickets = itertools.count()


class Asked(NamedTuple):
    request: Request
    at: float
    timer: asyncio.TimerHandle
    waiting: solver_queue.Waiting


class OpenQuestions:
    """Each comes back as a ``question.answered`` event, with no answer if none came in time."""

    __slots__ = ("_asked", "_channel", "_party", "_player", "_scope")

    def __init__(self, channel: str, player: Player | None, scope: Mapping[str, Any]) -> None:
        self._channel, self._player, self._scope = channel, player, scope
        self._party = ""
        self._asked: dict[int, Asked] = {}

    def ask(self, game_id: str, request: Request) -> None:
        assert self._player, "Only a game's owner is admitted."
        for ticket, earlier in self._asked.items():
            if earlier.request.version < request.version:  # Its answer would only be stale.
                self._give_up(ticket)
        if sum(each.request.version == request.version for each in self._asked.values()) >= AT_ONCE:
            raise BusyError(gettext("The solver is still working on your earlier questions."))
        self._party = self._party or parties.party_of_socket(self._player, self._scope)
        ticket = next(_tickets)
        topic = solver_queue.Topic(request.type, game_id, request.version, active_language())
        timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._give_up, ticket)
        waiting = solver_queue.Waiting(self._player.pk, topic, partial(self._post, ticket))
        self._asked[ticket] = Asked(request, time.perf_counter(), timer, waiting)
        solver_queue.join(self._party, waiting)

    def take(self, ticket: int) -> Asked | None:
        """The question, unless it has had its reply."""
        if asked := self._asked.pop(ticket, None):
            asked.timer.cancel()
        return asked

    def withdraw(self) -> None:
        """The socket has closed."""
        while self._asked:
            _, asked = self._asked.popitem()
            asked.timer.cancel()
            solver_queue.leave(self._party, asked.waiting)

    def _give_up(self, ticket: int) -> None:
        solver_queue.leave(self._party, self._asked[ticket].waiting)
        self._post(ticket, None)

    def _post(self, ticket: int, answer: Answer | None) -> None:
        event = {"type": "question.answered", "ticket": ticket, "answer": answer}
        layer().post(self._channel, event)

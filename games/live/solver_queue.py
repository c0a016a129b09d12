"""Sharing the workers fairly: a party has one question out with them at a time, in all processes.

Their queue then holds one question for each party, so parties are served in rotation. The rest
wait here, where the player who asks least of the solver goes first.
"""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from common.queueing import enqueue
from games.cache_lock import POLL_SECONDS, CacheLock
from games.hints import Answer
from realtime.broadcast import layer

WORKER_SECONDS = 15  # A question that no worker has answered by then gives up its turn.
_SECONDS_A_QUESTION = 1  # What one that is waiting is taken to cost.


class Topic(NamedTuple):
    kind: str
    game_id: str
    version: int
    language: str


@dataclass(eq=False, slots=True)
class Waiting:
    player_id: int
    topic: Topic
    reply: Callable[[Answer | None], None]


class _Line:
    """One party's questions in this process. It lasts while there are any."""

    def __init__(self, party: str) -> None:
        self._party = party
        self._turn = CacheLock(f"solver-turn:{party}", WORKER_SECONDS)
        self._waiting: dict[int, list[Waiting]] = {}
        self._seconds_had: dict[int, float] = defaultdict(float)
        self._server = asyncio.create_task(self._serve())

    def add(self, question: Waiting) -> None:
        self._waiting.setdefault(question.player_id, []).append(question)

    def remove(self, question: Waiting) -> None:
        if question in (theirs := self._waiting.get(question.player_id, [])):
            theirs.remove(question)
            if not theirs:
                del self._waiting[question.player_id]

    def _demand(self, player_id: int) -> float:
        return self._seconds_had[player_id] + _SECONDS_A_QUESTION * len(self._waiting[player_id])

    async def _serve(self) -> None:
        try:
            while self._waiting:
                await self._take_a_turn()
        finally:
            del _lines[self._party]

    async def _take_a_turn(self) -> None:
        try:
            while self._waiting:
                least = min(map(self._demand, self._waiting))
                if await asyncio.to_thread(self._turn.try_acquire, least):
                    return await self._answer_the_next()
                await asyncio.sleep(POLL_SECONDS)
        finally:
            await asyncio.to_thread(self._turn.release)

    async def _answer_the_next(self) -> None:
        if not self._waiting:
            return
        player_id = min(self._waiting, key=self._demand)
        topic, began = self._waiting[player_id][0].topic, time.monotonic()
        answer = await _ask_a_worker(topic)
        self._seconds_had[player_id] += time.monotonic() - began
        for question in [each for each in self._waiting.get(player_id, []) if each.topic == topic]:
            self.remove(question)
            question.reply(answer)


_lines: dict[str, _Line] = {}


def join(party: str, question: Waiting) -> None:
    if party not in _lines:
        _lines[party] = _Line(party)
    _lines[party].add(question)


def leave(party: str, question: Waiting) -> None:
    """If a worker has the question already, the party's turn lasts until that search ends."""
    if party in _lines:
        _lines[party].remove(question)


async def _ask_a_worker(topic: Topic) -> Answer | None:
    channel = await layer().new_channel()
    try:
        kind, game_id, version, language = topic
        task = ("games.tasks.answer_question", kind, game_id, version, channel, 0, language)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WORKER_SECONDS):
                if await asyncio.to_thread(enqueue, *task, expires=WORKER_SECONDS):
                    return await _answer_on(channel)
        return None
    finally:
        await layer().close_channel(channel)


async def _answer_on(channel: str) -> Answer | None:
    while (event := await layer().receive(channel))["type"] != "question.answered":
        pass
    answer: Answer | None = event["answer"]
    return answer

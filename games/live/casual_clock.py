"""One table's part in its game's clock: coming into view, leaving it, and telling the others."""

import asyncio
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError

from engine import Status
from games import log
from games.live import stopwatch
from games.live.game import LiveGame
from realtime.broadcast import layer
from realtime.database import in_thread

_ANSWER_SECONDS = 0.3
_UNSTORED_MS = 30_000  # About the most thinking that a killed server forgets.


class Seat:
    __slots__ = ("_channel", "_live", "_stored_ms")

    def __init__(self, live: LiveGame, channel: str) -> None:
        self._live, self._channel = live, channel
        self._stored_ms = 0

    @property
    def _can_stop(self) -> bool:
        return self._live.game.round is None and self._live.attempt.status is Status.PLAYING

    async def show(self, in_view: bool) -> bool:
        """True if that has started or stopped this table's clock."""
        live = self._live
        if not self._can_stop or in_view == live.clock.running:
            return False
        if not in_view:
            live.clock.switch(running=False)
            self.tell()
            await self._store(tables=-1)
            return True
        await self._store(tables=1)
        if (others := live.game.tables_in_view - 1) > 0 and not await self._ask_the_others():
            await self._store(tables=-others)  # They went down with their server.
        live.clock.switch(running=True)
        return True

    async def keep(self) -> None:
        """Store the clock, if much of it is in no command and would be lost with the server."""
        live = self._live
        if live.game.round:
            if live.attempt.status is Status.PLAYING:
                ms = live.clock.read()
                if stopwatch.has_lost_time(live.game, ms):
                    with suppress(DatabaseError):
                        await in_thread(stopwatch.store_ranked, live.game, ms)
        elif self._can_stop and (
            live.clock.read() - max(self._stored_ms, live.last_ms) > _UNSTORED_MS
        ):
            await self._store()

    def tell(self, channel: str | None = None) -> None:
        """Give this table's reading to one that has asked, or else to all."""
        event = {"type": "clock.read", "sender": self._channel, "ms": self._live.clock.read()}
        if channel:
            layer().post(channel, event)
        else:
            layer().publish(log.game_group(self._live.game.pk), event)

    async def _store(self, tables: int = 0) -> None:
        live = self._live
        self._stored_ms = live.clock.read()
        # Play need not stop for it, as the next command stores the clock too.
        with suppress(DatabaseError, ObjectDoesNotExist):
            await in_thread(stopwatch.store_casual, live.game, self._stored_ms, tables)
        live.clock.catch_up(live.game.clock_ms)

    async def _ask_the_others(self) -> bool:
        """A table in view knows of time that is not yet stored. False if none answers."""
        answers = await layer().new_channel()  # The socket's own is not read meanwhile.
        question = {"type": "clock.asked", "sender": self._channel, "answer_to": answers}
        layer().publish(log.game_group(self._live.game.pk), question)
        try:
            answer = await asyncio.wait_for(layer().receive(answers), _ANSWER_SECONDS)
        except TimeoutError:
            return False
        finally:
            await layer().close_channel(answers)
        self._live.clock.catch_up(answer["ms"])
        return True

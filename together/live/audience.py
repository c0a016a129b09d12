"""One game's watchers in one process.

Were each watcher woken by each move, the player's next command would queue behind them all. So an
audience hears the move once, encodes it once, and serves its watchers a few at a time, with pauses
in which anything else can run. A watcher that it reaches late gets the newest state only.
"""

import asyncio
import contextlib
import logging
from typing import Any, ClassVar, Protocol

import msgspec
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from common.errors import LimitError
from games import log
from games.live.game import LiveGame
from games.models import Game
from realtime.broadcast import layer
from realtime.database import in_thread
from together import limits

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.004
_AT_A_TIME = 2


class Watcher(Protocol):
    async def show(self, version: int, text: str) -> None: ...


def stored_state(game_id: str) -> tuple[int, str]:
    live = LiveGame(Game.objects.select_related("deal", "round").get(pk=game_id))
    live.clock.switch(running=live.clock.running or live.game.tables_in_view > 0)
    return _state(live.version, live.view())


def _state(version: int, view: dict[str, Any]) -> tuple[int, str]:
    message = {"type": "state", "version": version, "view": view}
    return version, msgspec.json.encode(message).decode()


class Audience:
    _open: ClassVar[dict[str, "Audience"]] = {}

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._watchers: set[Watcher] = set()
        self._latest = (-1, "")
        self._moved = asyncio.Event()
        self._listening = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._serve())]

    @classmethod
    async def enter(cls, game_id: str, watcher: Watcher) -> None:
        """Every change from now on reaches the watcher."""
        audience = cls._open.get(game_id) or cls._open.setdefault(game_id, cls(game_id))
        if len(audience._watchers) >= limits.WATCHERS_A_GAME:
            raise LimitError(_("This game has all the watchers that it can take."))
        audience._watchers.add(watcher)
        await audience._listening.wait()

    @classmethod
    def leave(cls, game_id: str, watcher: Watcher) -> None:
        if audience := cls._open.get(game_id):
            audience._watchers.discard(watcher)
            if not audience._watchers:
                del cls._open[game_id]
                for task in audience._tasks:
                    task.cancel()

    async def _listen(self) -> None:
        channel = await layer().new_channel()
        try:
            await layer().group_add(log.game_group(self._game_id), channel)
            self._listening.set()
            while True:
                event = await layer().receive(channel)
                if "view" in event:
                    self._note(_state(event["version"], event["view"]))
                elif not event["type"].startswith("clock."):  # Those are between tables.
                    with contextlib.suppress(Game.DoesNotExist, DatabaseError):
                        self._note(await in_thread(stored_state, self._game_id))
        finally:
            await layer().close_channel(channel)

    def _note(self, state: tuple[int, str]) -> None:
        if state[0] >= self._latest[0]:  # A hint changes the view, but not the version.
            self._latest = state
            self._moved.set()

    async def _serve(self) -> None:
        while await self._moved.wait():
            self._moved.clear()
            for at, watcher in enumerate(list(self._watchers)):
                if at % _AT_A_TIME == 0:
                    await asyncio.sleep(_PAUSE_SECONDS)
                try:
                    await watcher.show(*self._latest)
                except Exception:
                    logger.warning("A watcher could not be reached.", exc_info=True)

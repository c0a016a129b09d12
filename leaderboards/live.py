"""Word that a board has changed: once a second at most from each process, and to each socket."""

import asyncio
import threading
from datetime import date

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import Scope
from common.errors import NotFoundError
from games import dailies
from realtime import broadcast
from realtime.consumer import SiteConsumer
from realtime.database import in_thread
from realtime.local_layer import Event

QUIET_SECONDS = 1.0


def board_group(round_id: int) -> str:
    return f"board.{round_id}"


class _Announcer:
    """Publishes a change at once, and then gathers those of the next second into one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._changed: set[int] = set()
        self._quiet = False

    def announce(self, round_id: int) -> None:
        with self._lock:
            self._changed.add(round_id)
            was_quiet, self._quiet = self._quiet, True
        if not was_quiet:
            self._publish()

    def _publish(self) -> None:
        with self._lock:
            changed, self._changed = self._changed, set()
            self._quiet = bool(changed)
        if changed:
            timer = threading.Timer(QUIET_SECONDS, self._publish)
            timer.daemon = True
            timer.start()
        for round_id in changed:
            broadcast.layer().publish(board_group(round_id), {"type": "board.changed"})


_announcer = _Announcer()


def announce_after_commit(round_id: int) -> None:
    transaction.on_commit(lambda: _announcer.announce(round_id), robust=True)


class BoardConsumer(SiteConsumer):
    """Sends ``{"type": "changed"}``, and the client fetches whichever view of the board it shows.

    Each process paces only itself, so the socket paces their sum.
    """

    token_scope = Scope.READ
    _changed = False
    _teller: asyncio.Task[None] | None = None

    async def admit(self) -> None:
        await self.join(board_group(await in_thread(self.find_round_id)))

    def find_round_id(self) -> int:
        """A contest's consumer overrides this with its own route and rule of access."""
        day: date = self.argument("day")
        if daily := dailies.find_daily(self.argument("solitaire"), day):
            return daily.pk
        raise NotFoundError(gettext("There is no such board."))

    async def board_changed(self, event: Event) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        self._changed = True
        if self._teller is None or self._teller.done():
            self._teller = asyncio.create_task(self._tell())

    async def disconnect(self, code: int) -> None:
        self._changed = False

    async def _tell(self) -> None:
        while self._changed and self._open:
            self._changed = False
            await self.send_json({"type": "changed"})
            await asyncio.sleep(QUIET_SECONDS)

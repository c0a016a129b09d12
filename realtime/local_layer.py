"""The channel layer within one process.

Channels' own in-memory layer is not thread-safe, and sweeps every channel on each call.
"""

import asyncio
import secrets
import threading
from typing import Any, TypeAlias

from channels.layers import BaseChannelLayer

Event: TypeAlias = dict[str, Any]

MAILBOX_SIZE = 256


class _Mailbox:
    """One channel's events. When it is full the oldest go, as the newest state matters most."""

    __slots__ = ("events", "groups", "loop", "thread", "waiter")

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.groups: list[str] = []
        self.loop = asyncio.get_running_loop()
        self.thread = threading.get_ident()
        self.waiter: asyncio.Future[None] | None = None

    def put(self, event: Event) -> None:
        self.events.append(event)
        del self.events[:-MAILBOX_SIZE]
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)

    def put_from_any_thread(self, event: Event) -> None:
        if threading.get_ident() == self.thread:
            self.put(event)
        elif not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.put, event)

    async def get(self) -> Event:
        while not self.events:
            self.waiter = self.loop.create_future()
            await self.waiter
        return self.events.pop(0)


class LocalLayer(BaseChannelLayer):
    """Events are shared, not copied, so receivers leave them unchanged.

    An event whose ``sender`` is a channel's name is not delivered back to that channel.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.process = secrets.token_hex(8)
        self._mailboxes: dict[str, _Mailbox] = {}
        self._groups: dict[str, dict[str, _Mailbox]] = {}
        self._lock = threading.Lock()

    def publish(self, group: str, event: Event) -> None:
        """``group_send`` for any thread. It never waits and never fails."""
        with self._lock:
            members = list(self._groups.get(group, {}).items())
        for channel, mailbox in members:
            if channel != event.get("sender"):
                mailbox.put_from_any_thread(event)

    def publish_state(self, group: str, event: Event) -> None:
        """``publish`` for a member's event that outdates those before it. On the event loop."""
        self.publish(group, event)

    def post(self, channel: str, event: Event) -> None:
        """``send`` for any thread. It never waits and never fails."""
        if mailbox := self._mailboxes.get(channel):
            mailbox.put_from_any_thread(event)

    async def new_channel(self, prefix: str = "") -> str:
        channel = f"{self.process}!{secrets.token_hex(8)}"
        self._mailboxes[channel] = _Mailbox()
        return channel

    async def close_channel(self, channel: str) -> None:
        for group in self._mailboxes.pop(channel).groups:
            await self.group_discard(group, channel)

    async def receive(self, channel: str) -> Event:
        return await self._mailboxes[channel].get()

    async def send(self, channel: str, message: Event) -> None:
        self.post(channel, message)

    async def group_send(self, group: str, message: Event) -> None:
        self.publish(group, message)

    async def group_add(self, group: str, channel: str) -> None:
        mailbox = self._mailboxes[channel]
        if group not in mailbox.groups:
            mailbox.groups.append(group)
        with self._lock:
            self._groups.setdefault(group, {})[channel] = mailbox

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            members = self._groups.get(group, {})
            members.pop(channel, None)
            if not members:
                self._groups.pop(group, None)

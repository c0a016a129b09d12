"""The channel layer across processes: local delivery, relayed through Redis pub/sub.

channels-redis cannot open a socket while Redis is down, and makes each move wait for a round trip.
Here Redis is never waited for. Events that it cannot take are dropped, and when it returns every
socket gets ``layer.resumed`` and looks in the database for what it missed.

Most games have one socket, so their moves need not travel. A process that subscribes to a group
greets it, and the others there answer. Until it hears another process in a group, it holds back
what ``publish_state`` is given, keeping only the latest.
"""

import asyncio
import atexit
import contextlib
import logging
import queue
import threading
import time
from functools import cached_property

import msgspec
import redis
import redis.asyncio

from realtime.local_layer import Event, LocalLayer
from realtime.redis_client import TIMEOUT_SECONDS, redis_client

logger = logging.getLogger(__name__)

_OUTBOX_SIZE = 20_000
_RETRY_SECONDS = 0.5
_GATHER_SECONDS = 0.002
_EVERY_PROCESS = "!resumed"
_GREETING, _ANSWER = b"hello", b"here"
_FAULTS = (redis.RedisError, OSError, TimeoutError)


class RedisLayer(LocalLayer):
    def __init__(self, url: str, prefix: str = "patience") -> None:
        super().__init__()
        self._url = url
        # Pub/sub ignores the database's number, so it goes in the name to keep sites apart.
        self._prefix = f"{prefix}:{redis_client(url).get_connection_kwargs().get('db', 0)}:"
        self._dropped_some = False
        self._held_back: dict[str, Event] = {}  # For each group that is known only here.
        self._subscriber: asyncio.Task[None] | None = None
        self._pubsub: redis.asyncio.client.PubSub | None = None

    def publish(self, group: str, event: Event) -> None:
        super().publish(group, event)
        self._relay(group, _packed("", event))

    def publish_state(self, group: str, event: Event) -> None:
        if group in self._held_back:
            super().publish(group, event)
            self._held_back[group] = event
        else:
            self.publish(group, event)

    def post(self, channel: str, event: Event) -> None:
        process = channel.partition("!")[0]
        if process == self.process:
            super().post(channel, event)
        else:
            self._relay(process, _packed(channel, event))

    async def new_channel(self, prefix: str = "") -> str:
        loop = asyncio.get_running_loop()
        if self._subscriber is None or self._subscriber.get_loop() is not loop:
            self._pubsub, self._subscriber = None, loop.create_task(self._listen())
        return await super().new_channel()

    async def group_add(self, group: str, channel: str) -> None:
        is_new = group not in self._groups
        await super().group_add(group, channel)
        if is_new and self._pubsub:
            self._held_back[group] = {}
            with contextlib.suppress(*_FAULTS):  # The listener subscribes afresh after a fault.
                await self._pubsub.subscribe(self._prefix + group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self._groups:
            self._stop_holding_back(group)  # A greeting may be on its way.
            if self._pubsub:
                with contextlib.suppress(*_FAULTS):
                    await self._pubsub.unsubscribe(self._prefix + group)

    def _stop_holding_back(self, group: str) -> None:
        if latest := self._held_back.pop(group, None):
            self._relay(group, _packed("", latest))

    def _relay(self, topic: str, body: bytes) -> None:
        try:
            self._outbox.put_nowait((self._prefix + topic, self.process.encode() + body))
        except queue.Full:
            self._dropped_some = True

    @cached_property
    def _outbox(self) -> queue.Queue[tuple[str, bytes]]:
        outbox: queue.Queue[tuple[str, bytes]] = queue.Queue(_OUTBOX_SIZE)
        threading.Thread(target=self._send, args=[outbox], name="relay", daemon=True).start()
        atexit.register(outbox.join)  # A management command's last event still goes out.
        return outbox

    def _send(self, outbox: queue.Queue[tuple[str, bytes]]) -> None:
        client = redis_client(self._url)
        while True:
            batch = []
            with contextlib.suppress(queue.Empty):
                batch.append(outbox.get(timeout=_RETRY_SECONDS if self._dropped_some else None))
            time.sleep(_GATHER_SECONDS)  # One trip to Redis for a whole batch of moves.
            batch += (outbox.get() for _ in range(outbox.qsize()))
            pipeline = client.pipeline(transaction=False)
            for topic, body in batch:
                pipeline.publish(topic, body)
            if self._dropped_some:
                self._dropped_some = False
                pipeline.publish(self._prefix + _EVERY_PROCESS, b"")
            try:
                pipeline.execute()
            except _FAULTS:
                self._dropped_some = True
            for _ in batch:
                outbox.task_done()

    async def _listen(self) -> None:
        while True:
            client = redis.asyncio.Redis.from_url(
                self._url, socket_connect_timeout=TIMEOUT_SECONDS, socket_timeout=None
            )
            try:
                async with client, client.pubsub() as pubsub:
                    await self._receive(pubsub)
            except Exception as error:  # Whatever it was, the process must not be left deaf.
                if self._pubsub:
                    logger.warning("Lost the link to Redis: %s", error)
            self._pubsub = None
            await asyncio.sleep(_RETRY_SECONDS)

    async def _receive(self, pubsub: redis.asyncio.client.PubSub) -> None:
        await pubsub.subscribe(self._prefix + self.process)
        self._pubsub = pubsub
        await pubsub.subscribe(*(self._prefix + name for name in (*self._groups, _EVERY_PROCESS)))
        while True:
            if message := await pubsub.get_message(timeout=None):
                topic = message["channel"].decode().removeprefix(self._prefix)
                if message["type"] == "message":
                    self._deliver(topic, message["data"])
                elif message["type"] == "subscribe" and topic == _EVERY_PROCESS:
                    self._recover()  # Also when redis-py has reconnected without a word.
                elif message["type"] == "subscribe" and topic in self._groups:
                    self._relay(topic, _GREETING)  # Only now would the answers be heard.

    def _deliver(self, topic: str, data: bytes) -> None:
        sender, body = data[: len(self.process)], data[len(self.process) :]
        if topic == _EVERY_PROCESS:
            self._recover()
        elif sender == self.process.encode():
            return
        elif body in (_GREETING, _ANSWER):
            self._stop_holding_back(topic)
            if body == _GREETING:
                self._relay(topic, _ANSWER)
        else:
            channel, event = msgspec.msgpack.decode(body)
            if channel:
                super().post(channel, event)
            else:
                super().publish(topic, event)

    def _recover(self) -> None:
        """Anything may have been lost, greetings too."""
        for group in list(self._held_back):
            self._stop_holding_back(group)
        for mailbox in self._mailboxes.values():
            mailbox.put_from_any_thread({"type": "layer.resumed"})


def _packed(channel: str, event: Event) -> bytes:
    return msgspec.msgpack.encode((channel, event))

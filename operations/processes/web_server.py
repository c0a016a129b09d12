"""daphne, with bounds on what one client can make it hold."""

import asyncio
import json
import socket
from typing import Any

from daphne.server import Server  # isort: skip - it must install Twisted's reactor first
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred

from operations import open_files
from operations.processes.pacing import Pacer
from realtime.limits import Allowance

reactor: Any = _reactor

MESSAGE_BYTES = 64 * 1024  # A larger message closes the socket unread.
UNSENT_BYTES = 2**20
BODY_BYTES = 2 * 2**20
_BODY_BYTES_HEARD_OUT = 64 * 2**20  # Up to here the excess is thrown away, and the client told.
_READ_AHEAD_MESSAGES = 32
_RECHECK_SECONDS = 0.02
_DRAIN_SECONDS = 5  # Docker allows ten before it kills.
_DRAIN_STEP_SECONDS = 0.1


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """daphne queues input and output without limit. Here input waits, and output is cut off."""

    _paused = False
    _pings: Allowance | None = None

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        super().onMessage(payload, is_binary)
        if not self._paused and self.application_queue.qsize() >= _READ_AHEAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            reactor.callLater(_RECHECK_SECONDS, self._resume_when_drained)

    def _resume_when_drained(self) -> None:
        if self.state != self.STATE_OPEN or self.application_queue.empty():
            self._paused = False
            self.transport.resumeProducing()
        else:
            reactor.callLater(_RECHECK_SECONDS, self._resume_when_drained)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        if self._is_reading() and self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().serverSend(content, binary)

    def onPing(self, payload: bytes) -> None:  # noqa: N802
        if self._pings is None:
            self._pings = Allowance()
        if not self._pings.take():
            self.dropConnection(abort=True)
        elif self._is_reading():
            super().onPing(payload)

    def _is_reading(self) -> bool:
        """Whether the client takes what it is sent. If not, it is cut off."""
        if self._unsent() <= UNSENT_BYTES:
            return True
        self.dropConnection(abort=True)
        return False

    def _unsent(self) -> int:
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        # Twisted would first ask the event loop whether the socket can be written to. It nearly
        # always can, and asking takes two system calls and a turn of the loop.
        if self.state == self.STATE_OPEN and self.transport.connected and not self._unsent():
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """daphne would spool a body of any size to disk before Django could refuse it."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received <= BODY_BYTES:
            super().handleContentChunk(data)
        elif self._received > _BODY_BYTES_HEARD_OUT:
            self.transport.abortConnection()

    def process(self) -> Any:
        if self._received <= BODY_BYTES:
            return super().process()
        message = f"A request is at most {BODY_BYTES // 2**20} MB."
        self.setResponseCode(413)
        self.setHeader("Content-Type", "application/json")
        self.write(json.dumps({"code": "limit", "message": message}).encode())
        return self.finish()


class _Factory(HTTPFactory):  # type: ignore[misc]
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self._most_files = open_files.raise_limit()

    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        if not open_files.has_room(self._most_files):
            return None
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _BoundedRequest
        return protocol


class _DrainingServer(Server):  # type: ignore[misc]
    """daphne would cut off the requests in hand, and a proxy cannot send a form again."""

    port: Any
    _pacer = Pacer()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not message.get("more_body"):
            await super().handle_reply(protocol, message)
            return
        async with self._pacer.writing(protocol):
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[Any]:
        self.port.stopListening()
        kill = super().kill_all_applications
        drained = Deferred.fromFuture(asyncio.ensure_future(self._finish_requests()))
        return drained.addCallback(lambda _: kill())

    async def _finish_requests(self) -> None:
        for _ in range(round(_DRAIN_SECONDS / _DRAIN_STEP_SECONDS)):
            await asyncio.sleep(_DRAIN_STEP_SECONDS)
            if not any(
                isinstance(protocol, WebRequest) and "disconnected" not in details
                for protocol, details in self.connections.items()
            ):
                return


def run(application: Any, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""

    def take_over_the_listener() -> None:
        server.ws_factory.protocol = _BoundedSocket
        listener.setblocking(False)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        server.port = reactor.adoptStreamPort(listener.fileno(), listener.family, _Factory(server))
        listener.close()  # Twisted has a copy. Ours would keep the port open while we drain.

    server = _DrainingServer(
        application,
        endpoints=["adopted"],
        ready_callable=take_over_the_listener,
        websocket_max_message_size=MESSAGE_BYTES,
        websocket_max_frame_size=MESSAGE_BYTES,
        websocket_handshake_timeout=20,
    )
    server.endpoints = []  # It insists on one, but cannot be handed an open socket of any family.
    server.run()

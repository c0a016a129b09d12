"""daphne, with bounds on what one client can make it hold."""

import socket
from typing import Any

from daphne.server import Server  # isort: skip - it must install Twisted's reactor first
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor as _reactor

reactor: Any = _reactor

MESSAGE_BYTES = 64 * 1024  # A larger message closes the socket unread.
UNSENT_BYTES = 1024 * 1024
_READ_AHEAD_MESSAGES = 32
_RECHECK_SECONDS = 0.02


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """daphne queues input and output without limit. Here input waits, and output is cut off."""

    _paused = False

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
        transport = self.transport
        if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > UNSENT_BYTES:
            self.dropConnection(abort=True)
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().serverSend(content, binary)


def run(application: Any, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""

    def take_over_the_listener() -> None:
        server.ws_factory.protocol = _BoundedSocket
        listener.setblocking(False)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)

    server = Server(
        application,
        endpoints=["adopted"],
        ready_callable=take_over_the_listener,
        websocket_max_message_size=MESSAGE_BYTES,
        websocket_max_frame_size=MESSAGE_BYTES,
        websocket_handshake_timeout=20,
    )
    server.endpoints = []  # It insists on one, but cannot be handed an open socket of any family.
    server.run()

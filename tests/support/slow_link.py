"""A loopback relay to a test server, which can be slowed, deafened and cut."""

import contextlib
import math
import queue
import socket
import threading
import time

_PACKET = 1460


def _spawn(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


class SlowLink:
    def __init__(self, port):
        self.round_trip = 0.0  # Seconds.
        self.bytes_a_second = math.inf  # Each way, shared by all connections.
        self.loses_replies = False
        self._error_page = b""
        self._busy_until = {False: 0.0, True: 0.0}
        self._turn = threading.Lock()
        self._up = True
        self._port = port
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _spawn(self._accept)

    def cut(self):
        self._up = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def answer_as_a_proxy(self, status):
        """As one does when the server behind it is away."""
        self._error_page = b"HTTP/1.0 %d Away\r\n\r\nThe proxy's own page" % status
        self.cut()

    def mend(self):
        self._up, self.loses_replies, self._error_page = True, False, b""

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self._up:
                    _spawn(self._turn_away, client, self._error_page)
                    continue
                server = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += client, server
                _spawn(self._read, client, server, False)
                _spawn(self._read, server, client, True)

    def _turn_away(self, client, error_page):
        with client, contextlib.suppress(OSError):
            if error_page and client.recv(65536):
                client.sendall(error_page)

    def _read(self, source, sink, replies):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        on_the_way = queue.SimpleQueue()
        _spawn(self._write, on_the_way, sink)
        if not replies:
            time.sleep(self.round_trip)  # TCP's handshake.
        with contextlib.suppress(OSError):
            while data := source.recv(_PACKET):
                if not (replies and self.loses_replies):
                    on_the_way.put((self._sent_by(data, replies) + self.round_trip / 2, data))
        on_the_way.put(None)

    def _sent_by(self, data, replies):
        with self._turn:
            begins = max(time.monotonic(), self._busy_until[replies])
            self._busy_until[replies] = begins + len(data) / self.bytes_a_second
            return self._busy_until[replies]

    def _write(self, on_the_way, sink):
        with contextlib.suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()

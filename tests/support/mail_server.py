"""A mail server on loopback that answers as it is told to."""

import socketserver
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            self.server.callers += 1
            if self.answer("greeting", "220 Ready"):
                while (verb := self.rfile.readline()[:4].decode().upper()) and self.obey(verb):
                    pass

    def obey(self, verb):
        if verb != "DATA":
            return self.answer(verb, "221 Bye" if verb == "QUIT" else "250 OK")
        self.wfile.write(b"354 Go on\r\n")
        lines = iter(self.rfile.__next__, b".\r\n")
        self.server.messages.append(message_from_bytes(b"".join(lines), policy=policy.default))
        return self.answer(verb, "250 OK")

    def answer(self, step, usual):
        reply = self.server.replies.get(step, usual)
        if reply is SILENCE:
            self.rfile.read()  # Until the caller hangs up.
            return False
        self.wfile.write(f"{reply}\r\n".encode())
        return True


SILENCE = object()


@contextmanager
def mail_server(**replies):
    """`replies` has what to say, in place of yes, at `greeting`, `RCPT`, `DATA` and so on."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Conversation) as server:
        server.daemon_threads = True
        server.replies, server.messages, server.callers = replies, [], 0
        server.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""The port that the site is served on."""

import errno
import socket

from common.errors import StartupError


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} is in use; choose another with --port.") from None
        reason = str(error.strerror).partition(" (")[0]
        raise StartupError(f"Cannot listen on {host} port {port} ({reason}).") from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        return f"http://localhost:{port}/ and, from other devices, at this machine's address"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"

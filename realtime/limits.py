"""What one socket, and one player's sockets, may ask of the server."""

import time

MESSAGE_CHARACTERS = 4096
COMMANDS_A_SECOND = 50
COMMAND_BURST = 200
SOCKETS_A_PLAYER = 100  # In each web process.


class Allowance:
    """A token bucket."""

    __slots__ = ("_checked", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(COMMAND_BURST)
        self._checked = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._tokens = min(COMMAND_BURST, self._tokens + (now - self._checked) * COMMANDS_A_SECOND)
        self._checked = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

"""A file whose age tells a supervisor whether a process with no port is doing its work."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from common.errors import StartupError


class PulseFile:
    """The file bears the time at which the quietest of the parts was last heard from."""

    def __init__(self, path: Path | None, parts: Iterable[str]) -> None:
        self._path = path
        self._heard = dict.fromkeys(parts, 0.0)
        try:
            self._stamp()
        except OSError as error:
            raise StartupError(f"Cannot write to {path} ({error.strerror}).") from None

    def hear(self, part: str) -> None:
        self._heard[part] = time.time()
        self._stamp()

    def _stamp(self) -> None:
        if self._path:
            quietest = min(self._heard.values())
            with self._path.open("a") as file:
                os.utime(file.fileno(), (quietest, quietest))

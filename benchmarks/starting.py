"""A first start, with no data and no compiled kernel, and then a later one."""

import tempfile
import time
from pathlib import Path

from tests.support.server import Program, free_port, wait_until

MOMENTS = {"pages are served": "is ready at", "the open dailies exist": "dailies are ready"}


def time_start(name: str, folder: Path, moments: dict[str, str]) -> None:
    serve = ("serve", "--port", free_port())
    began, waiting = time.monotonic(), dict(moments)

    def all_have_come() -> bool:
        for moment, words in list(waiting.items()):
            if words in server.output():
                print(f"{name}: {moment} after {time.monotonic() - began:.1f} s")
                del waiting[moment]
        return not waiting

    with Program(folder / "data", *serve, PATIENCE_CACHE=str(folder / "cache")) as server:
        wait_until(all_have_come, 900, "the server")


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="patience-benchmark-") as folder:
        time_start("First start", Path(folder), MOMENTS)
        time_start("Later start", Path(folder), {"pages are served": "is ready at"})


if __name__ == "__main__":
    main()

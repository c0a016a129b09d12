"""A real site on loopback, and many light clients for it."""

import asyncio
import gc
import itertools
import json
import random
import resource
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from engine import Cards, Rules
from tests.support.cluster import running_cluster
from tests.support.server import Server

SIZES = ("embedded", "production")


@contextmanager
def site(size: str, webs: int = 1, **environment: str) -> Iterator[list[Any]]:
    """The web processes of a fresh site whose database flushes each commit to disk."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # A pause of the clients' own would count as the server's, and bunch their moves.
    with tempfile.TemporaryDirectory(prefix="patience-benchmark-") as data:
        if size == "embedded":
            with Server(data, **environment) as server:
                yield [server]
        else:
            with running_cluster(data, durable=True, webs=webs, **environment) as cluster:
                yield cluster.webs


def call(server: Any, function: str, *arguments: Any) -> Any:
    """Run `module.function` against the server's database, with JSON in and out."""
    module, _, name = function.rpartition(".")
    code = f"import json, {module} as m; print(json.dumps(m.{name}(*{arguments!r})))"
    return json.loads(server.shell(code))


def random_line(rules: Rules, deal: Cards, length: int, seed: int) -> list[str]:
    """Legal moves, chosen at random, that never end the game."""
    chance, position, line = random.Random(seed), rules.start(deal), []
    for _ in range(length):
        move = chance.choice([m for m in position.legal_moves() if not position.play(m).won])
        position = position.play(move)
        line.append(str(move))
    return line


class _Reply(msgspec.Struct):
    type: str
    id: str | None = None
    version: int = 0
    message: str = ""


_read_reply = msgspec.json.Decoder(_Reply).decode


async def open_socket(url: str, path: str, cookie: str = "") -> ClientConnection:
    return await connect(
        url.replace("http", "ws", 1) + path,
        additional_headers={"Cookie": cookie, "Origin": url},
        compression=None,
        open_timeout=60,
        ping_interval=None,
        proxy=None,
    )


class Table:
    """One game's socket."""

    _ids = itertools.count()

    def __init__(self, socket: ClientConnection, version: int = 0) -> None:
        self.socket, self.version = socket, version

    @classmethod
    async def open(cls, url: str, game_id: str, cookie: str) -> "Table":
        socket = await open_socket(url, f"/ws/games/{game_id}/", cookie)
        return cls(socket, _read_reply(await socket.recv(decode=False)).version)

    async def move(self, move: str) -> float:
        """Seconds until the reply."""
        clock, sent = asyncio.get_running_loop().time, f"m{next(self._ids)}"
        began = clock()
        await self.socket.send(
            f'{{"type":"move","id":"{sent}","version":{self.version},"move":"{move}"}}'
        )
        while (reply := _read_reply(await self.socket.recv(decode=False))).id != sent:
            pass
        if reply.type == "error":
            raise RuntimeError(f"{move} was refused: {reply.message}")
        self.version += 1
        return clock() - began


class Percentiles(NamedTuple):
    """Milliseconds."""

    median: float
    p95: float
    p99: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Percentiles":
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        return cls(cuts[49] * 1000, cuts[94] * 1000, cuts[98] * 1000)

    def __str__(self) -> str:
        return f"median {self.median:.1f} ms, p95 {self.p95:.1f} ms, p99 {self.p99:.1f} ms"

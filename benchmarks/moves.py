"""How fast one web process stores moves, and what an open game costs it."""

import argparse
import asyncio
import gc
import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from benchmarks.harness import SIZES, Percentiles, Table, call, open_socket, random_line, site
from engine import KlondikeRules, format_deal, shuffled
from realtime.limits import COMMAND_BURST, COMMANDS_A_SECOND
from tests.support.server import PROJECT, free_port, wait_until

DEALS = [shuffled(random.Random(seed)) for seed in range(10)]
LINES = [random_line(KlondikeRules(), deal, 2000, seed) for seed, deal in enumerate(DEALS)]
BUSY_SOCKETS = 200
OPEN_GAMES = 2000
THINKING_SECONDS = 2


async def _open_games(server: Any, count: int) -> list[Table]:
    games = call(server, "benchmarks.seeding.klondike_games", list(map(format_deal, DEALS)), count)
    tables: list[Table] = []
    for start in range(0, count, 20):
        opening = (Table.open(server.url, *game) for game in games[start : start + 20])
        tables += await asyncio.gather(*opening)
    return tables


async def _close(tables: list[Table]) -> None:
    await asyncio.gather(*(table.socket.close() for table in tables))


async def _flat_out(tables: list[Table], pid: int) -> tuple[float, float]:
    """Messages a second, and the server's processor time for each, in microseconds."""

    async def play(number: int, table: Table) -> None:
        for move in LINES[number % len(LINES)][:COMMAND_BURST]:
            await table.move(move)

    process = psutil.Process(pid)
    began, busy = time.perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(*(play(*each) for each in enumerate(tables)))
    seconds, busy = time.perf_counter() - began, sum(process.cpu_times()[:2]) - busy
    await _close(tables)
    messages = len(tables) * COMMAND_BURST
    return messages / seconds, busy / messages * 1e6


@contextmanager
def _echo_server(kind: str) -> Iterator[tuple[str, int]]:
    port = free_port()

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), f"benchmarks.echo:{kind}"]
    with subprocess.Popen(command, cwd=PROJECT) as process:
        try:
            wait_until(listens)
            yield f"http://127.0.0.1:{port}", process.pid
        finally:
            process.kill()


async def throughput(sizes: list[str], seconds: int) -> None:
    gc.disable()  # For the echoes' clients too.
    rates = {}
    for kind in ("bare", "channels"):
        with _echo_server(kind) as (url, pid):
            tables = [Table(await open_socket(url, "/")) for _ in range(BUSY_SOCKETS)]
            rates[kind], cost = await _flat_out(tables, pid)
        print(f"{kind} echo: {rates[kind]:,.0f} a second ({cost:.0f} µs each)")
    for size in sizes:
        with site(size) as (server,):
            server.make_the_weeks_dailies()
            rate, cost = await _flat_out(
                await _open_games(server, BUSY_SOCKETS), server.process.pid
            )
        print(
            f"{size}: {rate:,.0f} moves a second ({cost:.0f} µs each), "
            f"{rate / rates['channels']:.2f}× the Channels echo, {rate / rates['bare']:.2f}× bare"
        )


async def _play_steadily(number: int, table: Table, seconds: int, waits: list[float]) -> None:
    await asyncio.sleep(THINKING_SECONDS * number / OPEN_GAMES)
    for move in LINES[number % len(LINES)][table.version :][: seconds // THINKING_SECONDS]:
        waits.append(wait := await table.move(move))
        await asyncio.sleep(THINKING_SECONDS - wait)


async def crowd(sizes: list[str], seconds: int) -> None:
    """Latency while the workers solve without a break, for a pool that never fills."""
    for size in sizes:
        with site(size, PATIENCE_POOL_SIZE="100000") as (server,):
            tables, waits = await _open_games(server, OPEN_GAMES), list[float]()
            await asyncio.gather(*(_play_steadily(*t, seconds, waits) for t in enumerate(tables)))
            await _close(tables)
            solved = server.shell("from games.models import Deal; print(Deal.objects.count())")
        print(f"{size}: {len(waits):,} moves in {OPEN_GAMES:,} games: {Percentiles.of(waits)}")
        print(f"  meanwhile {int(solved) - len(DEALS)} deals were solved")


async def soak(sizes: list[str], seconds: int) -> None:
    for size in sizes:
        with site(size) as (server,):
            server.make_the_weeks_dailies()
            await _close(await _open_games(server, 20))
            process = psutil.Process(server.process.pid)
            idle = process.memory_info().rss
            tables = await _open_games(server, OPEN_GAMES)
            for part in range(6):
                each = (process.memory_info().rss - idle) / OPEN_GAMES / 1024
                print(
                    f"{size}: {each:.1f} KB an open game after {part * seconds // 5} s", flush=True
                )
                if part < 5:
                    playing = (_play_steadily(*t, seconds // 5, []) for t in enumerate(tables))
                    await asyncio.gather(*playing)
            await _close(tables)


async def long_game(sizes: list[str], seconds: int) -> None:
    for size in sizes:
        with site(size) as (server,):
            server.make_the_weeks_dailies()
            ((game, cookie),) = call(
                server, "benchmarks.seeding.klondike_games", [format_deal(DEALS[0])], 1
            )
            table, waits, resumes = await Table.open(server.url, game, cookie), [], []
            for move in LINES[0]:
                waits.append(await table.move(move))
                await asyncio.sleep(1 / COMMANDS_A_SECOND)
            for _ in range(20):
                await table.socket.close()
                began = time.perf_counter()
                table = await Table.open(server.url, game, cookie)
                resumes.append(time.perf_counter() - began)
            await table.socket.close()
        early, late = statistics.median(waits[10:60]), statistics.median(waits[-50:])
        print(f"{size}: the 2,000th move takes {late * 1000:.1f} ms, {late / early:.2f}× the 20th")
        print(f"  resuming it: {Percentiles.of(resumes)}")


def main() -> None:
    parts = {part.__name__: part for part in (throughput, crowd, soak, long_game)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--size", choices=SIZES, help="default: both")
    parser.add_argument("--seconds", type=int, default=30, help="for crowd and soak")
    options = parser.parse_args()
    asyncio.run(
        parts[options.part]([options.size] if options.size else list(SIZES), options.seconds)
    )


if __name__ == "__main__":
    main()

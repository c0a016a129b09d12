"""How soon a move reaches rivals with many races running, and what watchers cost a player."""

import argparse
import asyncio
import json
import os
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.harness import SIZES, Percentiles, Table, call, open_socket, site

RACE_SIZE = 4
WATCHED_PAUSE_SECONDS = 0.1

Sent = dict[tuple[str, int], float]  # When each game's nth stroke left its player.


async def _listen(socket: ClientConnection, sent: Sent, delays: list[float]) -> None:
    async for text in socket:
        message = json.loads(text)
        if message["type"] == "progress":
            delays.append(time.perf_counter() - sent[message["game"], message["strokes"]])


async def _race(
    table: Table, game: str, line: Sequence[str], sent: Sent, seconds: float, rate: float
) -> bool:
    """Whether the racer cleared the table in the time."""
    chance, stop = random.Random(game), time.perf_counter() + seconds
    for move in line[table.version :]:
        pause = chance.expovariate(rate)
        if time.perf_counter() + pause > stop:
            return False
        await asyncio.sleep(pause)
        sent[game, table.version + 1] = time.perf_counter()
        await table.move(move)
    return True


async def measure_races(webs: list[Any], count: int, seconds: float, rate: float) -> None:
    line, seats = call(webs[0], "benchmarks.race_seeding.races", count, RACE_SIZE)
    sent: Sent = {}
    delays: list[float] = []
    tables, listeners = {}, []
    for number, (key, game, cookie) in enumerate(seats):
        url = webs[number % len(webs)].url
        tables[game] = await Table.open(url, game, cookie)
        socket = await open_socket(url, f"/ws/races/{key}/", cookie)
        listeners.append((socket, asyncio.create_task(_listen(socket, sent, delays))))
    await asyncio.sleep(4)  # Until the referee has seen everyone arrive.
    cpu = _cpu_seconds(webs)
    won = await asyncio.gather(
        *(_race(table, game, line, sent, seconds, rate) for game, table in tables.items())
    )
    await asyncio.sleep(1)
    cpu = _cpu_seconds(webs) - cpu
    await asyncio.gather(*(each.close() for each, _ in listeners))
    await asyncio.gather(*(table.socket.close() for table in tables.values()))
    await asyncio.gather(*(task for _, task in listeners))
    times = Percentiles.of(delays)
    print(f"{count} races of {RACE_SIZE}: {len(sent):,} moves and {sum(won)} finishes")
    print(f"  reached rivals: {len(delays):,} of {len(sent) * (RACE_SIZE - 1):,}")
    print(f"  from move to rival: {times}")
    print(f"  web processes' CPU: {1000 * cpu / len(sent):.2f} ms a move")


def _cpu_seconds(webs: list[Any]) -> float:
    def ticks(pid: int) -> int:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    return sum(ticks(web.process.pid) for web in webs) / os.sysconf("SC_CLK_TCK")


async def _watch(socket: ClientConnection, heard: list[tuple[float, str | bytes]]) -> None:
    async for text in socket:
        heard.append((time.perf_counter(), text))


async def measure_watchers(web: Any, count: int, moves: int) -> None:
    """One player moves in two games by turns, in runs of ten. Only the second is watched."""
    cookie, games, cookies = call(web, "benchmarks.race_seeding.audience", count)
    tables = [await Table.open(web.url, game, cookie) for game in games]
    sockets = [await open_socket(web.url, f"/ws/watch/{games[1]}/", each) for each in cookies]
    heard: list[tuple[float, str | bytes]] = []
    tasks = [asyncio.create_task(_watch(socket, heard)) for socket in sockets]
    replies: tuple[list[float], list[float]] = [], []
    sent, chance = {}, random.Random(0)
    for turn in range(2 * moves):
        which = turn // 10 % 2
        await asyncio.sleep(chance.uniform(0.25, 1.25) * WATCHED_PAUSE_SECONDS)
        sent[which, tables[which].version + 1] = time.perf_counter()
        replies[which].append(await tables[which].move("d"))
    await asyncio.sleep(1)
    await asyncio.gather(*(socket.close() for socket in sockets), *tasks)
    versions = [(at, json.loads(text)["version"]) for at, text in heard]
    lags = [at - sent[1, version] for at, version in versions if version]
    alone, watched = map(Percentiles.of, replies)
    print(f"A player's replies, {moves} moves each way")
    print(f"  unwatched: {alone}\n  {count} watchers: {watched}")
    print(f"  ratio: median {watched.median / alone.median:.2f}, p95 {watched.p95 / alone.p95:.2f}")
    print(f"  from move to watcher: {Percentiles.of(lags)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default=SIZES[0])
    parser.add_argument("--webs", type=int, default=2, help="In the production size.")
    parser.add_argument("--races", type=int, default=100)
    parser.add_argument("--rate", type=float, default=1, help="Each racer's moves a second.")
    parser.add_argument("--seconds", type=float, default=25)
    parser.add_argument("--watchers", type=int, default=50)
    parser.add_argument("--moves", type=int, default=300, help="Watched, and as many unwatched.")
    options = parser.parse_args()
    with site(options.size, options.webs) as webs:
        if options.races:
            asyncio.run(measure_races(webs, options.races, options.seconds, options.rate))
        if options.watchers:
            asyncio.run(measure_watchers(webs[0], options.watchers, options.moves))


if __name__ == "__main__":
    main()

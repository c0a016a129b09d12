"""Whole pages of large boards, over HTTP from a real server, one request at a time.

./run benchmark boards [tenth] [full] [million]
"""

import argparse
import os
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from benchmarks.harness import Spread, call
from tests.support.cluster import Postgres, Redis
from tests.support.server import Program, Server, wait_until


class Size(NamedTuple):
    players: int
    friends: int
    days: int
    production: bool = False


SIZES = {
    "tenth": Size(10_000, 50, 100),
    "full": Size(100_000, 500, 1_000),
    "million": Size(1_000_000, 50, 10, production=True),
}
_DAY, _API = "/boards/golf/today/", "/api/leaderboards/golf/today"
_ANY = "any"  # Stands for a different page in each request.


def pages(size: Size) -> dict[str, str]:
    return {
        "an empty page, for scale": "/reminders/",
        "first page": _DAY,
        "deep page": f"{_DAY}?page={size.players * 9 // 10 // 25}",
        "any page, at random": f"{_DAY}?page={_ANY}",
        "jump to me": f"{_DAY}?page=me",
        "unaided, by time": f"{_DAY}?order=time&unaided=1&page=50",
        "search by name": f"{_DAY}?q=p123",
        "friends only": f"{_DAY}?who=friends",
        "API: deep page and my rank": f"{_API}?page={size.players * 9 // 10 // 50}",
        "all-time points, jump to me": "/boards/golf/points/all-time/?page=me",
        "comparison page": "/friends/",
        "API: every friend": "/api/friends",
    }


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def is_idle(server: Any) -> bool:
    before = cpu_seconds(server.process.pid)
    time.sleep(1)
    return cpu_seconds(server.process.pid) - before < 0.08


def measure(server: Any, cookie: str, size: Size, paths: dict[str, str], requests: int) -> None:
    headers, chance = {"Cookie": cookie}, random.Random(1)
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as http:

        def seconds_for(path: str) -> float:
            path = path.replace(_ANY, str(chance.randint(1, size.players // 25)))
            began = time.perf_counter()
            http.get(path).raise_for_status()
            return time.perf_counter() - began

        for name, path in paths.items():
            seconds_for(path)
            cpu_before = cpu_seconds(server.process.pid)
            seconds = [seconds_for(path) for _ in range(requests)]
            cpu_ms = 1000 * (cpu_seconds(server.process.pid) - cpu_before) / requests
            print(f"  {name:<30}{Spread.of(seconds)}; web process CPU {cpu_ms:.1f} ms", flush=True)


def seed(data: str, size: Size, environment: dict[str, str]) -> str:
    """As `call`, with the patience that a million rows need."""
    code = f"from benchmarks.board_seeding import seed; print(seed{size[:3]})"
    with Program(data, "manage", "shell", "--no-imports", "-c", code, **environment) as program:
        if program.process.wait(1800):
            raise RuntimeError(program.output())
        return str(program.output().split()[-1])


def run(size: Size, requests: int) -> None:
    store = "PostgreSQL and Redis" if size.production else "SQLite"
    print(f"{store}: {size.players:,} results, {size.friends} friends, {size.days:,} days")
    with ExitStack() as stack:
        environment = {}
        if size.production:
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
            environment["REDIS_URL"] = stack.enter_context(Redis()).url
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="patience-benchmark-"))
        server = Server(data, *(["--web-only"] if size.production else []), **environment)
        server.manage("migrate")
        cookie = seed(data, size, environment)
        stack.enter_context(server)
        wait_until(lambda: is_idle(server), 300, "the solver to warm up")
        if size.production:
            measure(server, cookie, size, {"jump to me, with no index": f"{_DAY}?page=me"}, 5)
            began = time.perf_counter()
            call(server, "benchmarks.board_seeding.build_index")
            print(f"  The index was built in {time.perf_counter() - began:.0f} s.")
        measure(server, cookie, size, pages(size), requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", help=f"of {', '.join(SIZES)}; by default the first two")
    parser.add_argument("--requests", type=int, default=60, help="for each page")
    options = parser.parse_args()
    if unknown := set(options.sizes) - SIZES.keys():
        parser.error(f"there is no size {', '.join(sorted(unknown))}")
    for name in options.sizes or ("tenth", "full"):
        run(SIZES[name], options.requests)


if __name__ == "__main__":
    main()

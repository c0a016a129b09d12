"""Whole pages of large boards, over HTTP from a real server, one request at a time.

./run benchmark boards [tenth] [full] [million] [--beside CHECKOUT]
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import httpx

from benchmarks.harness import Percentiles, call
from tests.support.cluster import Postgres, Redis
from tests.support.server import PROJECT, Program, Server, wait_until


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
_CACHE_LAPSES_SECONDS = 6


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
    """By Linux's clock for that process, as /proc counts only in hundredths of a second."""
    return time.clock_gettime(~pid << 3 | 2)


def is_idle(server: Any) -> bool:
    before = cpu_seconds(server.process.pid)
    time.sleep(1)
    return cpu_seconds(server.process.pid) - before < 0.08


class Site(NamedTuple):
    server: Any
    http: httpx.Client

    def cost_of(self, path: str) -> tuple[float, float]:
        """Seconds on the clock, and of the web process's CPU."""
        cpu, began = cpu_seconds(self.server.process.pid), time.perf_counter()
        self.http.get(path).raise_for_status()
        return time.perf_counter() - began, cpu_seconds(self.server.process.pid) - cpu


def measure(sites: list[Site], size: Size, paths: dict[str, str], requests: int) -> None:
    """The sites take turns, request by request, so that whatever else runs slows them alike."""
    chance, empty = random.Random(1), None
    for name, path in paths.items():
        numbers = (chance.randint(1, size.players // 25) for _ in range(requests + 1))
        turns = [[site.cost_of(path.replace(_ANY, str(n))) for site in sites] for n in numbers]
        ours, *beside = [list(zip(*costs, strict=True)) for costs in zip(*turns[1:], strict=True)]
        medians = [median(each) for each in ours]
        empty = empty or medians
        print(f"  {name:<30}{Percentiles.of(ours[0])}; web process CPU {1000 * medians[1]:.1f} ms")
        scales = {"the other checkout": [median(each) for each in beside[0]]} if beside else {}
        if path == _DAY:
            scales["an empty page"] = empty
        for scale, (clock, cpu) in scales.items():
            print(f"{'':<32}{medians[0] / clock:.2f}× {scale} (CPU {medians[1] / cpu:.2f}×)")


def seed(server: Any, size: Size) -> str:
    """As `call`, with the patience that a million rows need."""
    code = f"from benchmarks.board_seeding import seed; print(seed{size[:3]})"
    shell = "manage", "shell", "--no-imports", "-c", code
    with Program(server.data, *shell, checkout=server.checkout, **server.environment) as program:
        if program.process.wait(1800):
            raise RuntimeError(program.output())
        return str(program.output().split()[-1])


def start(stack: ExitStack, size: Size, checkout: Path) -> Site:
    environment = {"PYTHONPATH": str(checkout)}
    if size.production:
        environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
        environment["REDIS_URL"] = stack.enter_context(Redis()).url
    data = stack.enter_context(tempfile.TemporaryDirectory(prefix="patience-benchmark-"))
    flags = ["--web-only"] if size.production else []
    server = Server(data, *flags, checkout=checkout, **environment)
    server.manage("migrate")
    headers = {"Cookie": seed(server, size)}
    stack.enter_context(server)
    wait_until(lambda: is_idle(server), 300, "the solver to warm up")
    http = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)
    return Site(server, stack.enter_context(http))


def uncached_jump_ms(site: Site) -> float:
    """The median of five, each after the board's cache has lapsed."""
    times = []
    for _ in range(5):
        time.sleep(_CACHE_LAPSES_SECONDS)
        answer = site.http.get(f"{_DAY}?page=me").raise_for_status()
        times.append(answer.elapsed.total_seconds() * 1000)
    return median(times)


def run(size: Size, requests: int, checkouts: list[Path]) -> None:
    store = "PostgreSQL and Redis" if size.production else "SQLite"
    print(f"{store}: {size.players:,} results, {size.friends} friends, {size.days:,} days")
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        sites = list(pool.map(lambda checkout: start(stack, size, checkout), checkouts))
        if size.production:
            for site in sites:
                print(f"  With no index, jumping to me takes {uncached_jump_ms(site):.0f} ms.")
                began = time.perf_counter()
                call(site.server, "benchmarks.board_seeding.build_index")
                print(f"  The index was built in {time.perf_counter() - began:.0f} s.")
        measure(sites, size, pages(size), requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", help=f"of {', '.join(SIZES)}; by default the first two")
    parser.add_argument("--requests", type=int, default=60, help="for each page")
    parser.add_argument("--beside", type=Path, help="another checkout, to compare with")
    options = parser.parse_args()
    if unknown := set(options.sizes) - SIZES.keys():
        parser.error(f"there is no size {', '.join(sorted(unknown))}")
    checkouts = [PROJECT, *([options.beside.resolve()] if options.beside else [])]
    for name in options.sizes or ("tenth", "full"):
        run(SIZES[name], options.requests, checkouts)


if __name__ == "__main__":
    main()

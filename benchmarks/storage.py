"""What games take to keep, and what long histories cost: `storage demo` or `storage tenfold`."""

import argparse
import shutil
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx

from benchmarks import harness
from tests.support.bot import Bot
from tests.support.cluster import Postgres
from tests.support.server import PROJECT, Program

# As text, so that an earlier release can run it too. PostgreSQL's own catalogue is left out.
_WEIGH = """
from django.db import connection
with connection.cursor() as cursor:
    if connection.vendor == "sqlite":
        cursor.execute("VACUUM")
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    else:
        cursor.execute("VACUUM FULL")
        cursor.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
    print(int(cursor.fetchone()[0]))
"""


def _call(site: Any, function: str, *arguments: Any) -> Any:
    return harness.call(site, f"benchmarks.storage_seeding.{function}", *arguments)


def demo(checkout: Path, data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        embedded = Program(Path(scratch, "sqlite"), checkout=checkout)
        if data:
            shutil.copytree(data, embedded.data, dirs_exist_ok=True)
        else:
            embedded.manage("migrate")
            embedded.manage("demo")
        embedded.manage("backup", backup := Path(scratch, "demo.zip"))
        production = Program(Path(scratch, "pg"), checkout=checkout, DATABASE_URL=postgres.url)
        production.manage("restore", backup)
        for name, site in (("SQLite", embedded), ("PostgreSQL", production)):
            before = int(site.shell(_WEIGH))
            site.checkout = PROJECT
            site.manage("tidy")
            after, (games, moves, packed) = int(site.shell(_WEIGH)), _call(site, "log_figures")
            _call(site, "make_downloads")
            download = (int(site.shell(_WEIGH)) - after) / games
            _call(site, "delete_games")
            each = (after - int(site.shell(_WEIGH))) / games
            print(f"{name}: {games} games, {moves:,} moves, {packed / moves:.2f} bytes a move")
            print(f"  {before:,} bytes, and {after:,} after tidy: {after / before:.0%}")
            print(f"  a game takes {each:,.0f} bytes, and {download:,.0f} in its day's download")


def _ms(http: httpx.Client, path: str, **headers: str) -> float:
    """Until the last byte has come, as it was sent."""
    began = time.perf_counter()
    with http.stream("GET", path, headers=headers) as response:
        assert response.status_code in (200, 304), response.read()
        for _ in response.iter_raw():
            pass
    return (time.perf_counter() - began) * 1000


def _downloads(http: httpx.Client, path: str) -> None:
    first = _ms(http, path)
    print(f"A day of 10,000 runs: the first download takes {first:,.0f} ms")
    ways = {
        "again": {},
        "again, with its validator": {"If-None-Match": http.head(path).headers["ETag"]},
        "again, uncompressed": {"Accept-Encoding": "identity"},
    }
    for way, headers in ways.items():
        again = statistics.median(_ms(http, path, **headers) for _ in range(5))
        print(f"  {way}: {again:.0f} ms, 1/{first / again:.0f}")


def _resident_bytes(server: Any) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(status.split("VmRSS:")[1].split()[0])


def _growth_under_a_slow_reader(server: Any, http: httpx.Client, cookie: str) -> int:
    before = most = _resident_bytes(server)
    headers = {"Cookie": cookie, "Accept-Encoding": "identity"}
    with http.stream("GET", "/accounts/export.json", headers=headers) as response:
        response.raise_for_status()
        time.sleep(10)
        for _ in response.iter_raw():
            most = max(most, _resident_bytes(server))
    return most - before


def _histories(server: Any, http: httpx.Client) -> None:
    sizes = (300, 3000)
    ids, cookies = zip(*(_call(server, "veteran", size) for size in sizes), strict=True)
    pages = [[_ms(http, "/api/games", Cookie=each) for each in cookies] for _ in range(50)]
    _ms(http, "/accounts/export.json", Cookie=cookies[0])
    for at, (length, peak) in enumerate(_call(server, "export_peaks", list(ids))):
        page = statistics.median(pair[at] for pair in pages)
        growth = _growth_under_a_slow_reader(server, http, cookies[at])
        print(f"{sizes[at]:,} games: a page of them takes {page:.1f} ms")
        print(f"  export {length / 1e6:.1f} MB, peak {peak / 1e6:.1f}, server {growth / 1e6:+.1f}")


def _moderating(server: Any) -> None:
    player_id, _ = _call(server, "veteran", 7300)
    bot = Bot(server.url)
    for deed in ("ban", "unban", "delete_account"):
        game = bot.new_game(game="klondike", winnable=False)
        with bot.sit(game) as seat, ThreadPoolExecutor(1) as other:
            doing, waits = other.submit(_call, server, "moderate", deed, player_id), []
            while not doing.done():
                began = time.perf_counter()
                seat.play("d")
                waits.append((time.perf_counter() - began) * 1000)
                time.sleep(0.03)
            doing.result()
        print(f"{deed} of 7,300 games: the slowest of {len(waits)} moves took {max(waits):.0f} ms")


def tenfold(size: str) -> None:
    with harness.site(size) as (server,):
        http = httpx.Client(base_url=server.url, timeout=300, trust_env=False)
        _downloads(http, _call(server, "busy_day", 10_000))
        _histories(server, http)
        _moderating(server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["demo", "tenfold"])
    parser.add_argument("--size", choices=harness.SIZES, default="embedded")
    parser.add_argument("--made-by", type=Path, default=PROJECT, help="the demo's checkout")
    parser.add_argument("--data", type=Path, help="a folder that already holds its demo")
    arguments = parser.parse_args()
    if arguments.part == "demo":
        demo(arguments.made_by, arguments.data)
    else:
        tenfold(arguments.size)


if __name__ == "__main__":
    main()

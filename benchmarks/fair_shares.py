"""A player's hints while guests flood the solver from 60 sockets, against the same hints alone.

    ./run benchmark fair_shares [--size production] [--hints N]

Each hint is measured against three times its time alone, plus one of the flood's searches. Every
client comes from one address. No answer may come from the cache unless a flood means it to, so
each round plays the same deals with the suits exchanged.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import time
from collections.abc import AsyncIterator
from typing import Any

import solver
from benchmarks.harness import SIZES, Table, call, site
from engine import KlondikeRules, format_deal

SOCKETS, QUESTIONS_EACH = 60, 8
RULES = KlondikeRules(draw=3, passes=3)
HARD_DEAL, FIRST_ORDINARY_DEAL = 6, 100
SUIT_ORDERS = ("CSDH", "SCDH", "CSHD", "SCHD", "DHCS", "HDCS", "DHSC", "HDSC")  # Colours hold.


def twin(number: int, order: int) -> str:
    suits = str.maketrans(SUIT_ORDERS[0], SUIT_ORDERS[order])
    return format_deal(solver.numbered_deal(RULES, number)).translate(suits)


async def sit(webs: list[Any], deals: list[str], owners: str) -> list[Table]:
    seed = (webs[0], "benchmarks.seeding.games_of", RULES.key, deals, owners)
    games = await asyncio.to_thread(call, *seed)
    return [await Table.open(webs[at % len(webs)].url, *game) for at, game in enumerate(games)]


async def ask(table: Table, kind: str, times: int = 1) -> float:
    """Seconds until the last reply, or infinity if that is a refusal."""
    began = time.perf_counter()
    for number in range(times):
        question = {"type": kind, "id": f"q{number}", "version": table.version}
        await table.socket.send(json.dumps(question))
    while times:
        reply = json.loads(await table.socket.recv())
        times -= reply["type"] in (kind, "error")
    return time.perf_counter() - began if reply["type"] == kind else float("inf")


@contextlib.asynccontextmanager
async def flooding(tables: list[Table]) -> AsyncIterator[None]:
    async def pester(table: Table) -> None:
        while True:
            await ask(table, "outlook", QUESTIONS_EACH)
            await asyncio.sleep(1)

    flood = [asyncio.create_task(pester(table)) for table in tables]
    await asyncio.sleep(0.2)
    yield
    for task in flood:
        task.cancel()
    await asyncio.gather(*(table.socket.close() for table in tables))


async def hard_tables(webs: list[Any], orders: range, owners: str, differ: bool) -> list[Table]:
    deals = [twin(HARD_DEAL, orders[at % len(orders)]) for at in range(SOCKETS)]
    tables = await sit(webs, deals, owners)
    for at, table in enumerate(tables if differ else ()):
        for _ in range(at // len(orders)):
            await table.move("d")
    return tables


async def measure(webs: list[Any], hints: int) -> None:
    orders = iter(range(len(SUIT_ORDERS)))

    async def ordinary_tables(owners: str) -> list[Table]:
        order = next(orders)
        deals = [twin(FIRST_ORDINARY_DEAL + at, order) for at in range(hints)]
        return await sit(webs, deals, owners)

    for table in await ordinary_tables("an account"):
        await ask(table, "hint")  # The workers warm up.
    (hard,) = await sit(webs, [twin(HARD_DEAL, 0)], "an account")
    search = await ask(hard, "outlook")
    alone = [await ask(table, "hint") for table in await ordinary_tables("an account")]
    print(f"Alone: median {statistics.median(alone):.3f} s. One hard search: {search:.3f} s.")
    floods = {
        "One guest, one question": (range(1, 2), "a guest", False),
        "One guest, 60 questions": (range(2, 5), "a guest", True),
        "60 guests, 60 questions": (range(5, 8), "a guest each", True),
    }
    for title, flood in floods.items():
        players = {who: await ordinary_tables(who) for who in ("an account", "a guest")}
        async with flooding(await hard_tables(webs, *flood)):
            for who, tables in players.items():
                took = [await ask(table, "hint") for table in tables]
                worst = max(it / (3 * base + search) for it, base in zip(took, alone, strict=True))
                median = statistics.median(took)
                print(f"{title}; {who}: median {median:.3f} s")
                print(f"  at worst {worst:.2f} of (3 × alone + one hard search)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time hints while others flood the solver.")
    parser.add_argument("--size", choices=SIZES, default=SIZES[0])
    parser.add_argument("--hints", type=int, default=8, help="for each player in each flood")
    arguments = parser.parse_args()
    with site(arguments.size, webs=2) as webs:
        asyncio.run(measure(webs, arguments.hints))


if __name__ == "__main__":
    main()

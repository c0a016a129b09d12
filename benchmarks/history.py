"""A page of one's games through the API, for a player with 300 and for one with 3,000.

./run benchmark history [embedded] [production]
"""

import sys
import time
from statistics import median

import httpx

from benchmarks.harness import SIZES, call, site

GAMES = 300, 3000
ROUNDS = 200


def seed(count: int) -> str:
    """A token of a new player with so many games. It runs against the server's database."""
    from django.db import connection

    from accounts import tokens
    from games.models import Game
    from tests.support.games import make_deal, make_player

    player, deal = make_player(), make_deal()
    Game.objects.bulk_create(Game(player=player, deal=deal, status="won") for _ in range(count))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return str(tokens.reveal(tokens.make(player, "Benchmark", ["read"])))


def first_and_last(http: httpx.Client) -> tuple[str, str]:
    first = last = "/api/games"
    while following := http.get(last).json()["next"]:
        last = following
    return first, last


def seconds_for(http: httpx.Client, address: str) -> float:
    began = time.perf_counter()
    http.get(address).raise_for_status()
    return time.perf_counter() - began


def measure(size: str) -> None:
    with site(size) as [server]:
        secrets = [call(server, "benchmarks.history.seed", count) for count in GAMES]
        clients = [
            httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {secret}"})
            for secret in secrets
        ]
        for name, *addresses in zip(("first", "last"), *map(first_and_last, clients), strict=True):
            # In turns, so that both meet the same load.
            rounds = [list(map(seconds_for, clients, addresses)) for _ in range(ROUNDS)]
            few, many = (median(each) * 1000 for each in zip(*rounds, strict=True))
            print(f"{size}, {name} page: {few:.1f} ms and {many:.1f} ms, {many / few:.2f}×")


if __name__ == "__main__":
    for each in sys.argv[1:] or SIZES:
        measure(each)

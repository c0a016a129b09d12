"""Connecting to the longest game that is allowed, against connecting to a new one.

./run benchmark connecting [--times N]
"""

import argparse
import itertools
import statistics
import time

from benchmarks.harness import call, site
from engine import DECK, Action, Entry, format_deal
from tests.support.bot import Bot


def lengthen(game_id: str) -> None:
    """Fill the log, with as many undos as may be: they are the dearest to replay."""
    from games import limits, log
    from games.models import Game

    draw = Entry(Action.MOVE, 1, "d")
    undo, pause, resume = (Entry(each, 1) for each in (Action.UNDO, Action.PAUSE, Action.RESUME))
    moves = [draw] * 15 + [draw, undo] * (limits.STROKES_A_GAME - 15)
    commands = itertools.chain(moves, itertools.cycle([pause, resume]))
    log.extend(Game.objects.get(pk=game_id), itertools.islice(commands, limits.COMMANDS_A_GAME))


def connecting_ms(bot: Bot, game_id: str) -> float:
    began = time.perf_counter()
    with bot.socket(f"/ws/games/{game_id}/") as socket:
        socket.recv(60)
        return (time.perf_counter() - began) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description="Time connecting to a very long game.")
    parser.add_argument("--times", type=int, default=30)
    times = parser.parse_args().times
    with site("embedded") as (server,):
        bot = Bot(server.url)
        new, long = (bot.new_game(game="klondike", cards=format_deal(DECK)) for _ in range(2))
        call(server, "benchmarks.connecting.lengthen", long)
        first = connecting_ms(bot, long)
        pairs = [(connecting_ms(bot, new), connecting_ms(bot, long)) for _ in range(times)]
    usual, again = map(statistics.median, zip(*pairs, strict=True))
    print(f"A new game: {usual:.1f} ms")
    print(f"The longest, a process's first time: {first:.1f} ms, {first / usual:.1f} times that")
    print(f"The longest, after that: {again:.1f} ms, {again / usual:.1f} times that")


if __name__ == "__main__":
    main()

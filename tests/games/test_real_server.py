import re
import subprocess
import sys
import time

import pytest

from tests.support.bot import Bot
from tests.support.server import PROJECT


@pytest.mark.parametrize("game", ["golf", "klondike"])
def test_following_hints_wins_the_daily_at_par(server, game):
    bot = Bot(server.url).sign_up()
    with bot.sit(bot.new_game(game=game, daily=True)) as seat:
        while seat.view["status"] == "playing":
            seat.play(seat.send("hint")["move"])
        assert seat.view["strokes"] <= seat.view["par"]
        assert seat.view["total"] == 6 * seat.view["strokes"]


def test_a_worker_answers_a_hint_off_the_stored_line(server):
    bot = Bot(server.url)
    with bot.sit(bot.new_game(game="klondike", deal=2)) as seat:
        hint = seat.send("hint")
        assert (hint["outlook"], hint["hints"], hint["total"]) == ("winnable", 1, 5)
        seat.play(hint["move"])


def test_an_empty_pool_is_a_short_wait_for_a_proven_deal(server):
    game = Bot(server.url).api("POST", "/api/games", {"game": "golf", "level": "easy"})
    assert (game["level"], game["rules"]["wrap"]) == ("easy", True)
    assert game["par"] >= 35


def test_the_example_bot_plays_a_game_to_its_end(server):
    command = [sys.executable, PROJECT / "examples" / "bot.py", server.url]
    said = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert re.fullmatch(r"(won|resigned) after \d+ strokes \(par \d+\)\n", said.stdout), said.stderr


@pytest.mark.thorough
def test_tables_on_two_processes_share_a_clock_that_stands_once_one_is_killed(cluster):
    one, other = cluster.webs
    bot = Bot(one.url)
    game_id = bot.new_game(game="golf", deal=2)
    with bot.sit(game_id) as first:
        time.sleep(0.5)  # Thinking, which no command has stored.
        with bot.sit(game_id, other.url) as second:
            assert second.view["elapsed_ms"] >= 500
            second.send("presence", in_view=False)
        first.play("d")
        one.kill()
    began = time.monotonic()
    one.start()
    down_ms = (time.monotonic() - began) * 1000
    with bot.sit(game_id, other.url) as back:
        assert 500 <= back.view["elapsed_ms"] < first.view["elapsed_ms"] + down_ms / 2

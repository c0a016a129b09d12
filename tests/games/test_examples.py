"""The examples that use a token, against a real server."""

import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.bot import Bot
from tests.support.server import PROJECT


def run_example(name, bot, scope, *arguments):
    token = bot.api("POST", "/api/tokens", {"name": name, "scopes": [scope]})["token"]
    command = [sys.executable, PROJECT / "examples" / name, bot.url, *arguments]
    environment = os.environ | {"PATIENCE_TOKEN": token, "PYTHONPATH": str(PROJECT)}
    said = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert said.returncode == 0, said.stderr
    return said.stdout


@pytest.mark.thorough
def test_the_pro_bot_plays_both_dailies_and_is_not_ranked(server):
    bot = Bot(server.url).sign_up()
    said = run_example("pro_bot.py", bot, "play", "--daily")
    ends = re.findall(r"(\w+): (won|resigned) after (\d+) strokes", said)
    games = reversed(bot.api("GET", "/api/games")["rows"])
    assert ends == [(each["rules"]["game"], each["status"], str(each["strokes"])) for each in games]
    assert [game for game, _, strokes in ends if int(strokes) > 20] == ["golf", "klondike"]
    for game, *_ in ends:
        assert bot.api("GET", f"/api/leaderboards/{game}/today")["me"] is None


def test_a_clubs_month_is_charted(server, tmp_path):
    bot = Bot(server.url).sign_up()
    server.shell(
        "from accounts.models import Player; from together.clubs import membership\n"
        "from games import starting; from tests.support.games import win\n"
        f"player = Player.objects.get(username={bot.name!r})\n"
        "membership.found(player, 'Q&A <3', 'golf'); win(starting.start_daily(player, 'golf'))"
    )
    run_example("club_month.py", bot, "read", "--output", tmp_path / "month.svg")
    chart = ElementTree.parse(tmp_path / "month.svg")
    texts = [each.text for each in chart.findall("{*}text")]
    assert texts[0].startswith("Q&A <3: points in 20")
    assert texts[-1] == f"{bot.name}: 100"
    assert len(chart.findall("{*}polyline")) == 1

"""Bots that keep playing the Golf daily through any fault, and an audit of what they were told."""

import json
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from websockets.exceptions import WebSocketException

from tests.support.bot import Bot
from tests.support.server import wait_until

_AUDIT = """
import json
from games.models import Game
from leaderboards import rebuilding
from leaderboards.models import Result
games = Game.objects.filter(pk__in={ids!r})
logs = {{str(g.pk): [c.client_id for c in g.commands.order_by("version")] for g in games}}
results = Result.objects.filter(game__in=games).count()
print(json.dumps([logs, results, rebuilding.rebuild()]))
"""


class Stubborn:
    """Like the browser, it sends the same command until it is acknowledged."""

    def __init__(self, url):
        self.bot = Bot(url).sign_up()
        self.game = self.bot.new_game(game="golf", daily=True)
        self.seat = self.bot.sit(self.game)
        self.acknowledged = []
        self.refusals = []

    def insist(self, kind, **fields):
        fields |= {"id": secrets.token_hex(8), "version": len(self.acknowledged)}

        def is_acknowledged():
            try:
                self.seat = self.seat or self.bot.sit(self.game)
                reply = self.seat.send(kind, **fields)
            except (OSError, EOFError, WebSocketException):
                self.seat = None
                return False
            if reply["type"] == "error":
                assert reply["code"] == "busy", reply
                self.refusals.append(reply["message"])
            return reply["type"] == "state"

        wait_until(is_acknowledged, 120, "an acknowledgement")
        self.acknowledged.append(fields["id"])

    def play(self, time_to_win):
        while not time_to_win.is_set():
            self.insist("move", move="d")
            self.insist("undo")
            time.sleep(0.05)
        while self.seat.view["status"] == "playing":
            self.insist("move", move=self.seat.send("hint")["move"])
        self.seat.socket.close()


class Crowd(list):
    def keeps_playing(self):
        before = [len(player.acknowledged) for player in self]
        moved = lambda: all(len(p.acknowledged) > n + 3 for p, n in zip(self, before, strict=True))  # noqa: E731
        wait_until(moved, what="every bot to move")

    def is_told_to_wait(self):
        wait_until(lambda: any(player.refusals for player in self), what="a refusal")


@contextmanager
def playing_crowd(*servers):
    """On leaving, all win; then nothing may be lost or doubled, and boards must equal a rebuild."""
    crowd, time_to_win = (
        Crowd(Stubborn(s.url) for s in servers for _ in range(2)),
        threading.Event(),
    )
    with ThreadPoolExecutor(len(crowd)) as threads:
        playing = [threads.submit(player.play, time_to_win) for player in crowd]
        try:
            crowd.keeps_playing()
            yield crowd
            crowd.keeps_playing()
        finally:
            time_to_win.set()
            for each in playing:
                each.result()
    audit = servers[0].shell(_AUDIT.format(ids=[player.game for player in crowd]))
    logs, results, mended = json.loads(audit)
    assert logs == {player.game: player.acknowledged for player in crowd}
    assert (results, mended) == (len(crowd), 0)
    for player in crowd:
        assert player.bot.api("GET", "/api/leaderboards/golf/today")["me"]["won"]

import resource
import socket
from contextlib import ExitStack

import httpx
import pytest

from operations import open_files
from tests.support.bot import Bot
from tests.support.server import Server, wait_until


class Limited(Server):
    def _command(self, *arguments):
        limits = 'ulimit -Sn 256 && ulimit -Hn 600 && exec "$@"'
        return ["sh", "-c", limits, "sh", *super()._command(*arguments)]


@pytest.mark.thorough
def test_the_limit_is_raised_and_at_the_hard_one_games_go_on_and_the_log_says_so(new_data):
    def connect(count):
        for _ in range(count):
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))

    def is_healthy():
        try:
            return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=60).is_success
        except httpx.TransportError:
            return False

    with Limited(new_data()) as site:
        bot = Bot(site.url)
        with bot.sit(bot.new_game(game="golf", deal=2)) as seat, ExitStack() as crowd:
            connect(350)
            assert is_healthy()
            connect(250)
            wait_until(lambda: "may open only 600 files" in site.output())
            seat.play("d")
        wait_until(is_healthy)


def test_a_system_that_refuses_what_it_calls_unlimited_gets_the_most_that_it_takes(monkeypatch):
    """As macOS does."""
    limits = [256, resource.RLIM_INFINITY]

    def set_limits(kind, wanted):
        if wanted[0] > 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    assert open_files.raise_limit() == limits[0] == 24_576

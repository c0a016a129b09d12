import contextlib
import json
import resource
import signal
import socket
import sqlite3

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.bot import Bot
from tests.support.crowd import playing_crowd
from tests.support.server import Server, wait_until

TOKEN = "a-token-for-prometheus"


@pytest.fixture(scope="module")
def site(new_data):
    with Server(new_data(), PATIENCE_METRICS_TOKEN=TOKEN) as running:
        yield running


@pytest.mark.thorough
def test_killing_the_server_loses_nothing(site):
    with playing_crowd(site):
        site.kill()
        site.start()


@pytest.mark.thorough
def test_players_are_told_while_sqlite_is_locked_and_lose_nothing(site):
    database = contextlib.closing(sqlite3.connect(site.data / "patience.sqlite3", timeout=60))
    with playing_crowd(site) as crowd, database as holder:
        holder.execute("BEGIN IMMEDIATE")
        crowd.is_told_to_wait()
        holder.rollback()


@pytest.mark.thorough
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits a running process")
def test_players_are_told_while_the_disk_takes_no_more_and_lose_nothing(site):
    with playing_crowd(site) as crowd:
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            crowd.is_told_to_wait()
        finally:
            resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits a running process")
def test_the_health_checks_fail_while_the_disk_takes_no_more(site):
    def statuses():
        return {http.get(path).status_code for path in ("/healthz", "/readyz")}

    http = Bot(site.url).http
    usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        wait_until(lambda: statuses() == {503})
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
    wait_until(lambda: statuses() == {200})


def test_metrics_need_the_token(site):
    bot = Bot(site.url)
    with bot.sit(bot.new_game(game="golf", deal=2)) as seat:
        seat.play(seat.send("hint")["move"])
        assert bot.http.get("/metrics", headers={"Authorization": "Bearer no"}).status_code == 404
        metrics = bot.http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    assert 'patience_open_sockets{kind="GameConsumer"} 1.0' in metrics
    for name in ("move_seconds_count", "hint_seconds_count", "queue_depth{", "dailies_in_hand{"):
        assert f"\npatience_{name}" in metrics


@pytest.mark.thorough
def test_a_client_that_floods_and_never_reads_is_cut_off_while_others_play(site):
    flooder, other = Bot(site.url), Bot(site.url)
    game = flooder.new_game(game="klondike", deal=1)
    link = flooder.socket(f"/ws/games/{game}/", max_queue=1, close_timeout=0)
    command = json.dumps({"type": "undo", "id": "x", "version": 0}).ljust(4000)
    server = psutil.Process(site.process.pid)
    with other.sit(other.new_game(game="golf", deal=2)) as seat:
        before = server.memory_info().rss

        def flood():
            for sent in range(50_000):
                link.send(command)
                if sent in (100, 1000):
                    seat.play("d")

        with pytest.raises(ConnectionClosed):
            flood()
        seat.play("d")
    assert server.memory_info().rss - before < 100 * 2**20


def test_a_flood_of_ping_frames_is_cut_off(site):
    bot = Bot(site.url)
    with bot.sit(bot.new_game(game="golf", deal=2)) as seat:

        def flood():
            for _ in range(2000):
                seat.socket.ping()
            seat.send("ping")

        with pytest.raises(ConnectionClosed):
            flood()


def test_an_oversized_message_or_request_is_refused(site):
    bot = Bot(site.url)
    refused = bot.request("POST", "/api/games", content=b" " * 3 * 2**20)
    assert (refused.status_code, refused.json()["code"]) == (413, "limit")
    with bot.sit(bot.new_game(game="golf", deal=2)) as seat:
        seat.socket.send(" " * 100_000)
        with pytest.raises(ConnectionClosed):
            seat.receive()


@pytest.mark.thorough
def test_a_request_in_hand_is_answered_before_the_server_stops(site):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", site.port)) == 0

    bot = Bot(site.url)
    database = contextlib.closing(sqlite3.connect(site.data / "patience.sqlite3", timeout=60))
    with database as holder, socket.create_connection(("127.0.0.1", site.port)) as asking:
        holder.execute("BEGIN IMMEDIATE")  # The check writes, so it waits.
        asking.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        bot.http.get("/static/none")  # By this answer, the server has read the first request.
        site.process.terminate()
        wait_until(lambda: not is_listening())
        holder.rollback()
        answer = asking.recv(100)
    site.process.wait(30)
    site.start()
    assert answer.startswith(b"HTTP/1.")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.thorough
def test_the_server_stops_cleanly_with_a_game_open_and_the_game_survives(site, how):
    bot = Bot(site.url)
    game = bot.new_game(game="golf", deal=2)
    site.log.write_text("")
    with bot.sit(game) as seat:
        seat.play("d")
        assert site.stop(how) == 0
    assert not site.errors()
    site.start()
    with bot.sit(game) as seat:
        assert seat.version == 1

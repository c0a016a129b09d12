from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx
import psycopg
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from operations.queues import QUEUES
from tests.support.bot import Bot, Seat
from tests.support.crowd import playing_crowd
from tests.support.server import wait_until


def test_a_move_made_on_one_web_process_appears_on_the_other(cluster):
    first, second = cluster.webs
    bot = Bot(first.url).sign_up()
    game = bot.new_game(game="golf", daily=True)
    with bot.sit(game) as here, bot.sit(game, second.url) as there:
        here.play("d")
        pushed = there.receive()
        assert (pushed["version"], pushed["view"]["waste"]) == (1, here.view["waste"])
        assert "id" not in pushed


def test_a_hint_returns_from_a_separate_worker_through_redis(cluster):
    bot = Bot(cluster.webs[1].url)
    with bot.sit(bot.new_game(game="klondike", deal=2)) as seat:
        hint = seat.send("hint")
        assert hint["outlook"] == "winnable"
        seat.play(hint["move"])


def test_every_part_reports_ready(cluster):
    well = dict.fromkeys(["database", "dailies", "redis", "workers", "beat"], True)
    wait_until(lambda: readiness(cluster).json() == well)


def readiness(cluster):
    return httpx.get(f"{cluster.webs[0].url}/readyz", trust_env=False, timeout=60)


def test_the_site_is_not_ready_without_its_workers_and_beat(cluster):
    wait_until(lambda: readiness(cluster).is_success)
    cluster.worker.kill()
    cluster.beat.kill()
    try:
        wait_until(lambda: not any(map(readiness(cluster).json().get, ["workers", "beat"])))
        assert readiness(cluster).status_code == 503
        assert "No `worker` or `beat` is running for" in cluster.webs[0].output()
    finally:
        cluster.worker.start()
        cluster.beat.start()
    wait_until(lambda: readiness(cluster).is_success, 300)


def test_killing_a_web_process_loses_nothing(cluster):
    with playing_crowd(*cluster.webs):
        cluster.webs[0].kill()
        cluster.webs[0].start()


def test_a_daily_that_a_killed_worker_was_solving_is_made_by_the_next(cluster):
    def coming_dailies(change="SELECT", after_days=0):
        with psycopg.connect(cluster.postgres.url) as database:
            coming = f"day IS NOT NULL AND opens_at > now() + interval '{after_days} days'"
            return database.execute(f"{change} FROM games_round WHERE {coming}").rowcount

    web, ask = cluster.webs[0], "from games.tasks import prepare_dailies as task; task.delay()"
    wait_until(lambda: coming_dailies() == 14, 300, pause=1)
    with playing_crowd(web) as crowd:
        kept = 14 - coming_dailies("DELETE", after_days=5)
        with ThreadPoolExecutor() as threads:
            threads.submit(web.shell, ask)
            wait_until(lambda: coming_dailies() > kept, 300)
            cluster.worker.kill()
        assert coming_dailies() < 14
        crowd.keeps_playing()
        cluster.worker.start()
        cluster.beat.stop()
        cluster.beat.start()  # As it starts, and every ten minutes, it asks for what is missing.
        wait_until(lambda: coming_dailies() == 14, 300, pause=1)


def test_play_goes_on_while_redis_is_stopped_emptied_and_started_again(cluster):
    first, second = cluster.webs
    bot = Bot(first.url).sign_up()
    game = bot.new_game(game="klondike", deal=2)
    with playing_crowd(first, second) as crowd, bot.sit(game, second.url) as there:
        cluster.redis.stop()
        try:
            crowd.keeps_playing()
            Bot(second.url).sign_up().api("GET", "/api/leaderboards/golf/today")
            assert [bot.http.get(path).status_code for path in ("/healthz", "/readyz")] == [
                200,
                503,
            ]
            with bot.sit(game) as here:
                assert (here.send("hint")["code"], here.view["hints"]) == ("busy", 0)
                here.play("d")
        finally:
            cluster.redis.start()
        assert there.receive()["version"] == 1
        wait_until(lambda: there.send("hint")["type"] == "hint")
    broker = redis.Redis.from_url(cluster.redis.url)
    ask = "from games.tasks import close_rounds as task; task.apply_async(queue={!r})"
    first.shell("\n".join(map(ask.format, QUEUES)))
    wait_until(lambda: not any(map(broker.llen, QUEUES)), what="every queue to be served again")


def test_players_are_told_while_postgresql_restarts_and_lose_nothing(cluster):
    with playing_crowd(*cluster.webs) as crowd:
        cluster.postgres.stop()
        try:
            crowd.is_told_to_wait()
        finally:
            cluster.postgres.start()


def test_two_processes_racing_on_one_game_keep_one_move_of_each_version(cluster):
    bot = Bot(cluster.webs[0].url).sign_up()
    game = bot.new_game(game="klondike", deal=1)
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        seats = [stack.enter_context(bot.sit(game, web.url)) for web in cluster.webs]
        for version in range(20):
            draw = partial(Seat.send, kind="move", move="d", version=version)
            replies = [reply.get("code", "kept") for reply in threads.map(draw, seats)]
            assert sorted(replies) == ["kept", "stale"]
        assert [seat.view["strokes"] for seat in seats] == [20, 20]


def test_two_processes_racing_on_a_first_start_give_one_run(cluster):
    def start(bot, web):
        return bot.api("POST", f"{web.url}/api/games", {"game": "golf", "daily": True})["id"]

    with ThreadPoolExecutor(6) as threads:
        for _ in range(3):
            bot = Bot(cluster.webs[0].url).sign_up()
            assert len(set(threads.map(partial(start, bot), cluster.webs * 3))) == 1


def test_two_processes_racing_to_make_a_daily_give_one(cluster):
    make = f"""
import datetime, time, solver
from games import dailies, deals
from games.models import Deal
find = deals.find_fair
def find_in_step(*kind):
    Deal.objects.create(rules_key="arrived")
    while Deal.objects.filter(rules_key="arrived").count() < {len(cluster.webs)}:
        time.sleep(0.01)
    return find(*kind)
deals.find_fair = find_in_step
print(dailies.ensure_daily("golf", datetime.date(2001, 1, 1)).deal.cards)
"""
    with ThreadPoolExecutor() as threads:
        assert len(set(threads.map(lambda web: web.shell(make), cluster.webs))) == 1


def test_signing_out_on_one_process_closes_a_socket_on_the_other(cluster):
    bot = Bot(cluster.webs[0].url).sign_up()
    with bot.sit(bot.new_game(game="golf", deal=2), cluster.webs[1].url) as seat:
        bot.request("POST", "/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4403"):
            seat.receive()

"""The samples in deploy/, and PgBouncer, run for real on loopback."""

import signal
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
from redis import Redis as RedisClient

from tests.support import proxies
from tests.support.bot import Bot
from tests.support.cluster import Postgres, Redis
from tests.support.server import Server, free_port, wait_until

pytestmark = pytest.mark.thorough


def win_the_daily(bot):
    with bot.sit(bot.new_game(game="golf", daily=True)) as seat:
        while seat.view["status"] == "playing":
            seat.play(seat.send("hint")["move"])
    assert bot.api("GET", "/api/leaderboards/golf/today")["me"]["won"]


@pytest.fixture(scope="module")
def webs(new_data):
    """Two on one port, as containers are. They count a CDN that is not there, to no harm."""
    data, port = new_data(), free_port()
    with ExitStack() as stack:
        yield {
            host: stack.enter_context(Server(data, host=host, port=port, PATIENCE_PROXY_COUNT="2"))
            for host in ("127.0.0.2", "127.0.0.3")
        }


def caddy_before(webs, folder, addresses=None):
    return proxies.caddy(folder, addresses or list(webs), webs["127.0.0.2"].port)


def test_caddy_gives_no_502_while_either_web_process_is_stopped(webs, tmp_path):
    with caddy_before(webs, tmp_path) as url:
        bot = Bot(url).sign_up()
        for web, how in zip(webs.values(), (signal.SIGTERM, signal.SIGKILL), strict=True):
            web.stop(how)
            try:
                # A form goes first, and later an open socket makes the stopped one look idler.
                games = [bot.new_game(game="golf", deal=number) for number in (2, 3, 4)]
                with bot.sit(games[0]) as seat:
                    seat.play("d")
                    assert {bot.http.get("/help/").status_code for _ in range(10)} == {200}
                    assert all(bot.new_game(game="golf", deal=number) for number in (5, 6, 7))
            finally:
                web.start()
        assert bot.http.get("/metrics").status_code == 404


def test_caddy_finds_a_web_process_at_a_new_address_before_it_gives_up(webs, tmp_path):
    addresses = ["127.0.0.2"]
    with caddy_before(webs, tmp_path, addresses) as url:
        bot = Bot(url)
        addresses[:] = ["127.0.0.4"]  # Nothing is there.
        wait_until(lambda: bot.http.get("/help/").is_server_error, 30, "the next lookup")
        addresses[:] = ["127.0.0.3"]
        assert bot.http.get("/help/").status_code == 200


class Forwarders(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Forwarders", self.headers["X-Forwarded-For"])
        self.end_headers()


@pytest.mark.parametrize(
    ("trusted", "forwarders"), [("::1/128 127.0.0.1/32", "127.0.0.9, 127.0.0.1"), ("", "127.0.0.1")]
)
def test_caddy_takes_a_players_address_from_a_trusted_cdn_only(tmp_path, trusted, forwarders):
    with (
        proxies.serving(HTTPServer(("127.0.0.1", 0), Forwarders)) as port,
        proxies.caddy(tmp_path, ["127.0.0.1"], port, PATIENCE_TRUSTED_PROXIES=trusted) as url,
    ):
        answer = httpx.get(url, headers={"X-Forwarded-For": "127.0.0.9"}, trust_env=False)
    assert answer.headers["Forwarders"] == forwarders


class SecureBot(Bot):
    def __init__(self, url, certificate):
        super().__init__(url)
        self.http.headers["Origin"] = url
        self.socket = partial(self.socket, ssl=ssl.create_default_context(cafile=certificate))


def test_a_daily_is_won_through_the_nginx_sample(new_data, tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    with (
        Server(new_data(), PATIENCE_URL=url, PATIENCE_PROXY_COUNT="1") as site,
        proxies.nginx(tmp_path, port, site.port) as certificate,
    ):
        bot = SecureBot(url, certificate).sign_up()
        win_the_daily(bot)
        assert "proxy" not in site.output()
        assert not site.errors()


@pytest.mark.usefixtures("_production_stores")
def test_a_site_starts_plays_a_daily_exports_and_backs_up_through_pgbouncer(new_data, tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        pooled = stack.enter_context(proxies.pgbouncer(postgres))
        data, stores = new_data(), {"DATABASE_URL": pooled, "REDIS_URL": redis.url}
        sites = Server(data, **stores), Server(data, "--web-only", **stores)
        list(threads.map(stack.enter_context, sites))  # They race to migrate.

        bot = Bot(sites[1].url).sign_up()
        win_the_daily(bot)
        assert len(bot.api("GET", "/accounts/export.json")["games"]) == 1
        index = RedisClient.from_url(redis.url)
        wait_until(lambda: index.keys("patience:ranks:golf/*:*"), 120, "the rank index")
        sites[0].manage("backup", tmp_path / "club.zip")
        assert [site.errors() for site in sites] == [[], []]

import pytest
from django.core.cache.backends.redis import RedisCache
from redis import ResponseError

from common.errors import StartupError
from config import environment
from config.celery import make_app
from operations.processes import start_up
from realtime.redis_client import redis_client
from tests.support.cluster import Redis
from tests.support.server import free_port


@pytest.fixture
def use(settings, monkeypatch):
    def read(url):
        monkeypatch.setenv("REDIS_URL", url)
        settings.REDIS_URL = environment.redis_url("REDIS_URL")
        return settings.REDIS_URL

    return read


@pytest.mark.usefixtures("_production_stores")
@pytest.mark.parametrize(
    ("password", "written", "ending"),
    [
        ("plain", "plain", "?db=2"),
        ("plain", "plain", "/2?protocol=2"),
        ("a,b;c", "a,b;c", "/2"),
        ("a@b:c/d%", "a@b:c%2Fd%25", "/2/"),
    ],
)
def test_celery_the_cache_and_our_client_all_reach_one_database(use, password, written, ending):
    with Redis("--requirepass", password) as server:
        url = use(f"redis://:{written}@127.0.0.1:{server.port}{ending}")
        start_up.check_redis(pytest.fail)
        RedisCache(url, {}).set("cached", 1)
        with make_app().connection_for_write() as broker:
            broker.SimpleQueue("queued").put("task")
        assert redis_client(url).exists(":1:cached", "queued") == 2
        assert list(redis_client(url).info("keyspace")) == ["db2"]


def test_the_broker_keeps_the_options_of_tls(use):
    use("rediss://127.0.0.1:1?protocol=2&ssl_ca_certs=/etc/ours.pem")
    assert make_app().connection_for_write().ssl["ssl_ca_certs"] == "/etc/ours.pem"


@pytest.mark.parametrize(
    ("url", "cure"),
    [
        ("redis://127.0.0.1:1/main", "by number"),
        ("redis://127.0.0.1:1?decode_responses=1", "only the options"),
        ("redis://127.0.0.1,127.0.0.2:1", "one server"),
        ("redis://:secret/x@127.0.0.1:1", "%2F"),
        ("redis://:secret@127.0.0.1:1?ssl_ca_certs=ours.pem", "ssl_ca_certs"),
        ("redis://:secret@127.0.0.1:1?protocol=9", "protocol"),
    ],
)
def test_an_address_that_cannot_work_is_refused_without_its_password(use, url, cure):
    def start():
        use(url)
        start_up.check_redis(pytest.fail)

    with pytest.raises(StartupError, match=cure) as refusal:
        start()
    assert "secret" not in str(refusal.value)


@pytest.mark.usefixtures("_production_stores")
@pytest.mark.parametrize(
    ("is_cluster", "database", "cause"),
    [("yes", 0, "is a cluster"), ("yes", 1, "is a cluster"), ("no", 99, "no database")],
)
def test_a_redis_that_can_never_serve_is_refused(use, tmp_path, is_cluster, database, cause):
    options = "--cluster-enabled", is_cluster, "--cluster-port", str(free_port()), "--dir", tmp_path
    with Redis(*options) as server:
        use(f"redis://127.0.0.1:{server.port}/{database}")
        with pytest.raises(StartupError, match=cause):
            start_up.check_redis(pytest.fail)


def test_too_old_a_redis_is_refused(use, monkeypatch):
    """Its answers stand in for it: 6.0 tells its version, and 5 does not know HELLO."""

    def five():
        raise ResponseError("unknown command `HELLO`, with args beginning with: `3`")

    use("redis://127.0.0.1:1")
    for facts in (lambda: {"redis_version": "6.0.16"}, five):
        monkeypatch.setattr(start_up, "_redis_facts", facts)
        with pytest.raises(StartupError, match=r"use 6\.2 or later"):
            start_up.check_redis(pytest.fail)
    monkeypatch.setattr(start_up, "_redis_facts", lambda: {"redis_version": "6.2.0"})
    start_up.check_redis(pytest.fail)

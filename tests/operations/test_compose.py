"""The compose file's own commands and settings, run as plain processes."""

import json
import re
import subprocess
import time
from contextlib import ExitStack

import httpx
import pytest
import yaml
from redis import Redis as RedisClient

from tests.support.bot import PASSWORD
from tests.support.cluster import Postgres, Redis
from tests.support.server import PROJECT, Program, free_port, wait_until

HOST = "cards.example.org"
SERVICES = yaml.safe_load((PROJECT / "docker-compose.yml").read_text())["services"]


def as_process(name, data, port, **overrides):
    def filled_in(value):
        value = re.sub(r"\$\{PATIENCE_HOST[^}]*\}", HOST, value)
        return re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", value)

    on_loopback = {"0.0.0.0": "127.0.0.1", "8000": port, "/tmp/pulse": data / name}
    command = [on_loopback.get(word, word) for word in SERVICES[name]["command"]]
    environment = {key: filled_in(value) for key, value in SERVICES[name]["environment"].items()}
    return Program(data, *command, **environment | overrides)


def is_healthy(name, data):
    _, check = SERVICES[name]["healthcheck"]["test"]
    return not subprocess.call(check.replace("/tmp/pulse", str(data / name)), shell=True)


@pytest.mark.usefixtures("_production_stores")
def test_the_services_together_serve_a_secure_site(new_data):
    data = new_data()
    port, ours = free_port(), [name for name, service in SERVICES.items() if "build" in service]
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        overrides = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        overrides["PATIENCE_POOL_SIZE"] = "0"
        services = {name: as_process(name, data, port, **overrides) for name in ours}
        assert services.pop("migrate").start().process.wait(120) == 0
        for service in services.values():
            stack.enter_context(service)
        wait_until(lambda: "is ready at" in services["web"].output(), 300)

        web = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False)
        )
        assert web.get("/healthz").status_code == 200
        assert web.get("/", headers={"Host": HOST}).headers["Location"] == f"https://{HOST}/"
        assert web.get("/", headers={"Host": "elsewhere.example"}).status_code == 400

        web.timeout = 60
        web.headers = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.2"}
        token = web.get("/accounts/signup/").cookies["csrftoken"]
        web.headers.update(
            {"Origin": f"https://{HOST}", "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        )
        form = {"username": "first", "password1": PASSWORD, "password2": PASSWORD}
        joined = web.post("/accounts/signup/", data=form)
        assert joined.status_code == 302
        assert all("Secure" in cookie for cookie in joined.headers.get_list("Set-Cookie"))
        assert web.post("/api/games", json={"game": "golf", "level": "easy"}).status_code == 200

        # Redis refuses every write for a moment, as it does when full or during a failover.
        broker = RedisClient.from_url(redis.url)
        wait_until(lambda: all(is_healthy(name, data) for name in ("hints", "worker", "beat")))
        broker.config_set("min-replicas-to-write", 1)
        wait_until(lambda: "starts again" in services["hints"].output())
        broker.config_set("min-replicas-to-write", 0)
        mended = time.time()
        wait_until(lambda: (data / "hints").stat().st_mtime > mended)

        assert [service.process.poll() for service in services.values()] == [None] * 4
        logged = [line for line in services["web"].output().splitlines() if "elsewhere" in line]
        assert json.loads(logged[0])["level"] == "ERROR"

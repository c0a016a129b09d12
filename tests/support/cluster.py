"""The production size on loopback: PostgreSQL, Redis, web processes and a worker."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import redis

from tests.support.server import Program, Server, free_port, wait_until


def postgres_programs():
    """The folder that holds them, if PostgreSQL is installed."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def can_run():
    return bool(postgres_programs() and shutil.which("redis-server"))


class Postgres:
    def __init__(self, durable=False):
        self.port = free_port()
        self.url = f"postgres://patience@127.0.0.1:{self.port}/postgres"
        self.options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={durable}"
        self.user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        self._run("pg_ctl", "start", "-l", self.folder / "log", "-o", self.options)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="patience-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "patience", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis:
    """It saves nothing, so it always starts empty."""

    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], stdout=subprocess.DEVNULL)
        wait_until(self._answers, what="Redis")

    def _answers(self):
        try:
            return redis.Redis.from_url(self.url).ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


class Cluster:
    """Every part can be stopped or killed, and started again. Leave them all running."""

    def __init__(self, data, postgres, redis_server, webs=2, **environment):
        self.postgres, self.redis = postgres, redis_server
        self.environment = {"DATABASE_URL": postgres.url, "REDIS_URL": redis_server.url}
        self.environment |= environment
        self.webs = [Server(data, "--web-only", **self.environment) for _ in range(webs)]
        self.worker = Program(data, "worker", **self.environment)
        self.beat = Program(data, "beat", **self.environment)


@contextmanager
def running_cluster(data, durable=False, **options):
    with ExitStack() as stack:
        stores = stack.enter_context(Postgres(durable)), stack.enter_context(Redis())
        cluster = Cluster(data, *stores, **options)
        for program in (cluster.worker, *cluster.webs, cluster.beat):
            stack.enter_context(program)
        wait_until(lambda: "Working on" in cluster.worker.output(), 300, "the worker")
        yield cluster


if __name__ == "__main__":  # Run a command with a PostgreSQL and a Redis of its own.
    with Postgres() as database, Redis() as broker:
        stores = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | stores))

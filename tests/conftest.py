import os

import pytest
from celery import current_app
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from games.live import writer
from tests.support.cluster import can_run, running_cluster
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """So that `-m django_db` picks every test that uses the test database."""
    for item in items:
        is_marked = item.get_closest_marker("django_db")
        if not is_marked and {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker(pytest.mark.django_db)


@pytest.fixture(scope="session", autouse=True)
def _tasks_are_known():
    current_app.loader.import_default_modules()  # Or those asked for by name would not be eager.


@pytest.fixture(autouse=True)
def _fresh_state():
    cache.clear()  # With Redis, this empties the whole of the test's Redis database.
    yield
    writer.disconnect()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server in the embedded size, shared by many tests: use names of your own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert not running.errors(), running.output()


@pytest.fixture(scope="session")
def _production_stores():
    if not can_run():
        reason = "PostgreSQL and Redis are not both installed"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def cluster(_production_stores, tmp_path_factory):
    """The production size, shared by many tests."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running

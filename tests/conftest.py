import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from games.live import writer
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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

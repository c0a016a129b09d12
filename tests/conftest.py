import gc
import math
import os
import shutil
import signal

import pytest
from celery import current_app
from django.contrib.contenttypes.management import create_contenttypes
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.files import locks
from django.db.models.signals import post_migrate
from django.utils import translation
from hypothesis import HealthCheck, settings

from common import identity
from games import deals
from games.live import writer
from realtime import repeated_warnings
from tests.support import fair_deals, pseudo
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

# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # Many tests spend their time waiting for a server.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # So that `-m django_db` picks every test that uses the test database.
        is_marked = item.get_closest_marker("django_db")
        if not is_marked and {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker(pytest.mark.django_db)
        # One worker takes each file, and all tests of the cluster, which is slow to start.
        if not item.get_closest_marker("xdist_group"):
            group = "cluster" if "cluster" in item.fixturenames else item.path.stem
            item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish(session):
    gc.freeze()  # Or each collection of garbage would walk every module again.


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Or each flush would make the permissions again, which takes longer than most tests."""
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(scope="session", autouse=True)
def _tasks_are_known():
    current_app.loader.import_default_modules()  # Or those asked for by name would not be eager.


@pytest.fixture(autouse=True)
def _fresh_state():
    identity._copy, identity._trusted_until = identity.Identity(), math.inf
    writer._failing_until = 0.0
    repeated_warnings._quiet_until.clear()
    cache.clear()  # With Redis, this empties the whole of the test's Redis database.
    ContentType.objects.clear_cache()
    yield
    writer.disconnect()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _fair_deals_are_found_once(monkeypatch):
    monkeypatch.setattr(deals, "find_fair_deal", fair_deals.dealer())


@pytest.fixture(scope="session")
def new_data(tmp_path_factory, worker_id):
    """Makes data folders that start quickly, as copies of one that a server has already set up."""
    shared = tmp_path_factory.getbasetemp()
    original = (shared if worker_id == "master" else shared.parent) / "started"
    with original.with_suffix(".lock").open("w") as turn:
        locks.lock(turn, locks.LOCK_EX)
        if not original.exists():
            with Server(tmp_path_factory.mktemp("starting")) as first:
                first.make_the_weeks_dailies()
            first.data.rename(original)
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("site") / "data")


@pytest.fixture(scope="session")
def server(new_data):
    """One real server in the embedded size, shared by many tests: use names of your own."""
    pseudo.write((data := new_data()) / "locale")
    with Server(data) as running:
        yield running
    assert not running.errors(), running.output()


@pytest.fixture(scope="session")
def _production_stores():
    if not can_run():
        reason = "PostgreSQL and Redis are not both installed"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def cluster(_production_stores, new_data):
    """The production size, shared by many tests."""
    with running_cluster(new_data()) as running:
        yield running

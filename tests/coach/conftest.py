import pytest

from coach import jobs
from tests.support.coaching import remember_odds
from tests.support.games import make_player


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    remember_odds(monkeypatch)


@pytest.fixture
def player(db, client):
    """Signed in on `client`."""
    player = make_player()
    client.force_login(player)
    return player


@pytest.fixture
def no_worker(monkeypatch):
    """Work is queued but never begun, until the test takes turns itself."""
    monkeypatch.setattr(jobs, "enqueue", lambda task: True)

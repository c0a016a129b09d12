import pytest
from django.test import Client

from accounts.signals import access_revoked
from tests.support.accounts import PASSWORD
from tests.support.games import make_player


@pytest.fixture
def ada(db):
    return make_player("Ada", password=PASSWORD)


@pytest.fixture
def bob(db):
    return make_player("Bob", password=PASSWORD)


@pytest.fixture
def as_ada(ada):
    client = Client()
    client.force_login(ada)
    return client


@pytest.fixture
def heard():
    """heard(signal) is a list that fills with what the signal is sent."""
    connected = []

    def listen(signal):
        calls = []

        def note(signal, sender, **arguments):
            calls.append(arguments)

        signal.connect(note)
        connected.append((signal, note))
        return calls

    yield listen
    for signal, note in connected:
        signal.disconnect(note)


@pytest.fixture
def revoked_by(heard, django_capture_on_commit_callbacks):
    """revoked_by(act) is the (player id, session key) pairs revoked once `act` has committed."""

    def run(act):
        calls = heard(access_revoked)
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return [(call["player_id"], call["session_key"]) for call in calls]

    return run

import pytest

from tests.support.boards import at
from tests.support.games import make_player


@pytest.fixture
def clock(time_machine):
    """Stopped at noon on Monday 2 March 2026, until it is called with another moment."""

    def move_to(moment, zone="UTC"):
        time_machine.move_to(at(moment, zone).timestamp(), tick=False)

    move_to.shift = time_machine.shift
    move_to("2026-03-02 12:00")
    return move_to


@pytest.fixture
def ann(db, clock, client):
    """The player whom `client` is signed in as."""
    player = make_player("ann")
    client.force_login(player)
    return player


@pytest.fixture
def bob(db, clock):
    return make_player("bob")

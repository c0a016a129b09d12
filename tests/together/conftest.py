import pytest
import time_machine
from django.utils import timezone

from tests.support.games import make_player


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def players():
    return [make_player(name) for name in ("ada", "ben", "cleo")]

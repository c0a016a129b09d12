import threading

import pytest

from games import dailies
from operations.processes import first_dailies
from tests.support.games import make_daily
from tests.support.pages import words
from tests.support.server import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _nothing_to_compile(monkeypatch):
    monkeypatch.setattr(first_dailies, "_COMPILE", "")


def test_a_start_waits_for_the_open_dailies_and_for_no_others(monkeypatch):
    monkeypatch.setattr(dailies, "ensure_daily", make_daily)
    first_dailies.prepare(print)
    missing = {day for _, day in dailies.missing_dailies(dailies.days_to_keep_ready())}
    assert missing == {*dailies.days_to_keep_ready()} - {*dailies.open_days()}


def test_a_slow_machine_opens_first_and_says_what_is_being_prepared(client, monkeypatch):
    solved, said = threading.Event(), []
    monkeypatch.setattr(first_dailies, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(dailies, "ensure_daily", lambda *day: solved.wait(60) and make_daily(*day))
    first_dailies.prepare(said.append)
    assert "Being prepared" in words(client.get("/"))
    solved.set()
    wait_until(lambda: "The open dailies are ready." in said)
    assert "Being prepared" not in words(client.get("/"))

"""One name gets one run of a daily."""

import pytest
import time_machine
from django.test import Client

from accounts import moderation, renaming, tasks
from accounts.models import HeldName, Player
from games import starting
from tests.support.accounts import sign_up
from tests.support.games import make_daily, play

GIVING_UP = pytest.mark.parametrize(
    "give_up",
    [moderation.delete_account, lambda player: renaming.rename(player, "Countess")],
    ids=["deleted", "changed"],
)


@pytest.fixture
def daily(ada):
    daily = make_daily()
    play(starting.start_daily(ada, "golf"), [])
    return daily


def can_sign_up(name):
    sign_up(Client(), name)
    return Player.objects.filter(username=name).exists()


@GIVING_UP
def test_a_name_and_its_look_alikes_are_held_until_its_daily_closes(ada, daily, give_up):
    give_up(ada)
    assert "will be free within" in sign_up(Client(), "Ada").text
    assert not any(map(can_sign_up, ["Ada", "ADA", "Ad\u0430"]))
    with time_machine.travel(daily.closes_at):
        assert can_sign_up("Ada")


@GIVING_UP
def test_a_name_that_began_no_daily_is_free_at_once(ada, give_up):
    make_daily()
    starting.start_daily(ada, "golf")  # Its cards were never sent.
    give_up(ada)
    assert can_sign_up("Ada")


def test_only_the_account_that_changed_a_name_can_take_it_back(ada, as_ada, bob, client, daily):
    renaming.rename(ada, "Countess")
    client.force_login(bob)
    for asker in (client, as_ada):
        asker.post("/accounts/name/", {"username": "Ada"})
    assert Player.objects.get(username="Ada") == ada


def test_changing_a_name_and_then_leaving_frees_neither(ada, daily):
    renaming.rename(ada, "Countess")
    moderation.delete_account(ada)
    assert not any(map(can_sign_up, ["Ada", "Countess"]))


def test_a_hold_names_nobody_and_is_erased_once_it_has_passed(ada, daily):
    moderation.delete_account(ada)
    tasks.tidy_up()
    assert {(each.player, len(each.digest)) for each in HeldName.objects.all()} == {(None, 64)}
    with time_machine.travel(daily.closes_at):
        tasks.tidy_up()
    assert not HeldName.objects.exists()

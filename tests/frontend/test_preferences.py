from typing import get_args

import pytest
from django.test import Client

from accounts.models import Player
from common.errors import InvalidError
from frontend.preferences import LOOKS, Preferences, change_preferences, preferences_of
from tests.support.games import make_player

pytestmark = pytest.mark.django_db


def patch(client, changes):
    return client.patch("/api/preferences", changes, "application/json")


def test_a_visitor_reads_the_defaults_without_becoming_a_guest(client):
    assert client.get("/api/preferences").json() == Preferences().model_dump()
    assert not Player.objects.exists()


def test_a_visitors_changes_add_up_and_reach_the_root_element(client):
    patch(client, {"theme": "dark"})
    patch(client, {"left_hand": True, "safe_home": False})
    root = 'data-card-back="crest" data-felt="green" data-theme="dark" data-left-hand>'
    assert root in client.get("/settings/").text
    assert Player.objects.get().is_guest


def test_preferences_follow_an_account_to_another_device(client):
    player, other_device = make_player(), Client()
    client.force_login(player)
    other_device.force_login(player)
    patch(client, {"guide_seen": ["golf"]})
    assert other_device.get("/api/preferences").json()["guide_seen"] == ["golf"]


def test_a_change_keeps_one_made_meanwhile():
    player = make_player()
    change_preferences(Player.objects.get(), {"sound": True})
    kept = change_preferences(player, {"theme": "light"})
    assert (kept.sound, kept.theme) == (True, "light")


@pytest.mark.parametrize(
    "changes",
    [
        {"theme": "purple"},
        {"felt": "tartan"},
        {"sound": "yes"},
        {"sound": None},
        {"volume": 11},
        {"guide_seen": ["spider"]},
        {"guide_seen": ["golf"] * 3},
        {"new_game": {"golf": {"rules": "x" * 33}}},
    ],
)
def test_a_bad_value_is_refused_and_nothing_is_stored(client, changes):
    client.force_login(player := make_player())
    response = patch(client, {"left_hand": True, **changes})
    assert (response.status_code, response.json()["code"]) == (400, "malformed")
    with pytest.raises(InvalidError, match=next(iter(changes))):
        change_preferences(player, changes)
    assert Player.objects.get().preferences == {}


def test_a_stored_value_that_is_no_longer_valid_spoils_no_other():
    player = Player(preferences={"theme": "sepia", "retired": 1, "sound": True})
    assert preferences_of(player) == Preferences(sound=True)


@pytest.mark.parametrize("name", LOOKS)
def test_the_looks_on_offer_are_those_that_can_be_stored(name):
    assert tuple(LOOKS[name]) == get_args(Preferences.model_fields[name].annotation)

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import notices, tasks
from accounts.models import Notice, Player
from accounts.sessions import GUEST_KEY, session_player
from tests.support.accounts import sign_in, sign_up

pytestmark = pytest.mark.django_db


def start_game(client):
    return client.post("/api/games", {"game": "golf", "deal": 2}, "application/json")


def guest_of(client):
    start_game(client)
    return Player.objects.get(pk=client.session[GUEST_KEY])


def test_a_guest_who_signs_up_keeps_their_games(client, revoked_by):
    guest = guest_of(client)
    game = guest.games.get()
    assert revoked_by(lambda: sign_up(client, "Ada")) == [(guest.pk, None)]
    assert Player.objects.get().games.get() == game


def test_a_guest_who_signs_in_adds_to_the_accounts_preferences(client, ada):
    Player.objects.filter(pk=ada.pk).update(preferences={"theme": "dark"})
    guest = guest_of(client)
    Player.objects.filter(pk=guest.pk).update(preferences={"theme": "light", "sound": True})
    sign_in(client, "Ada")
    assert Player.objects.get().preferences == {"theme": "dark", "sound": True}
    assert ada.games.count() == 1


def test_a_guest_deleted_meanwhile_does_not_stop_a_sign_up(client):
    guest_of(client).delete()
    assert session_player(client.session) is None
    assert sign_up(client, "Ada").status_code == 302


def test_new_guests_are_limited_for_each_address(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "new_guest": "1/10m/ip"}
    assert start_game(client).status_code == start_game(client).status_code == 200
    assert start_game(Client()).json()["code"] == "limit"
    assert start_game(Client(REMOTE_ADDR="10.0.0.9")).status_code == 200


def test_tidying_deletes_only_what_is_stale(client, ada):
    start, returning = timezone.now(), guest_of(client)
    guest_of(Client())
    notices.notify(ada, "renamed", None, "/")
    with time_machine.travel(start + timedelta(days=60)):
        assert session_player(client.session) == returning
    with time_machine.travel(start + timedelta(days=91)):
        tasks.tidy_up()
    assert set(Player.objects.all()) == {ada, returning}
    assert not Notice.objects.exists()
    assert Session.objects.count() == 2
    with time_machine.travel(start + timedelta(days=367)):
        tasks.tidy_up()
    assert (list(Player.objects.all()), Session.objects.count()) == ([ada], 0)

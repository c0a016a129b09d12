from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.hashers import Argon2Hasher
from accounts.models import Player
from accounts.views.base import queued
from tests.support.accounts import NEW_PASSWORD, PASSWORD, at_once, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client, "Ada").url == "/"
    assert signed_in_as(client) == "Ada"
    assert Player.objects.get().time_zone == "UTC"


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Calcutta",) * 2, ("Etc/Unknown", "UTC")])
def test_the_zone_comes_from_the_browser_if_it_is_real(client, sent, kept):
    sign_up(client, "Ada", time_zone=sent)
    assert Player.objects.get().time_zone == kept


def test_next_is_carried_from_sign_in_through_sign_up(client):
    assert "/accounts/signup/?next=%2Fnew%2F" in client.get("/accounts/login/?next=/new/").text
    assert 'name="next" value="/new/"' in client.get("/accounts/signup/?next=/new/").text
    assert sign_up(client, "Ada", next="/new/").url == "/new/"
    assert sign_up(Client(), "Bob", next="//elsewhere.example/").url == "/"


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused(client, password):
    assert "password1" in sign_up(client, "Ada", password).context["form"].errors


def test_signing_in_works_over_plain_http_on_a_home_network(ada):
    phone = Client(enforce_csrf_checks=True, headers={"host": "192.168.1.20:8000"})
    token = phone.get("/accounts/login/").cookies["csrftoken"]
    form = {"login": "ada", "password": PASSWORD, "csrfmiddlewaretoken": token.value}
    answer = phone.post("/accounts/login/", form, headers={"origin": "http://192.168.1.20:8000"})
    assert signed_in_as(phone) == "Ada"
    assert not token["secure"]
    assert not answer.cookies["sessionid"]["secure"]


def test_signing_out_revokes_that_session_alone(as_ada, ada, client, revoked_by):
    sign_in(client, "Ada")
    key = as_ada.session.session_key
    assert revoked_by(lambda: as_ada.post("/accounts/logout/")) == [(ada.pk, key)]
    assert not Session.objects.filter(pk=key).exists()
    assert (signed_in_as(as_ada), signed_in_as(client)) == (None, "Ada")


def test_a_new_password_signs_other_devices_out(as_ada, ada, client, revoked_by):
    assert revoked_by(lambda: sign_in(client, "Ada")) == []
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert revoked_by(lambda: as_ada.post("/accounts/password/change/", form)) == [(ada.pk, None)]
    assert (signed_in_as(as_ada), signed_in_as(client)) == ("Ada", None)


def test_guessing_is_stopped_whatever_the_spelling_host_or_address(client, ada, bob):
    for n in range(10):
        origin = {"headers": {"host": f"host{n}"}, "REMOTE_ADDR": f"10.0.0.{n}"}
        sign_in(
            client, ["ada", "ADA", "\N{FULLWIDTH LATIN SMALL LETTER A}da"][n % 3], "x", **origin
        )
    assert "Too many wrong passwords" in sign_in(client, "Ada").text
    assert sign_in(Client(), "Bob").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert sign_in(client, "Ada").status_code == 302


@pytest.mark.thorough
def test_an_office_of_two_hundred_behind_one_address_can_all_sign_up(client):
    for n in range(200):
        client.cookies.clear()
        assert sign_up(client, f"clerk{n}").status_code == 302


def test_a_crowd_is_let_through_a_few_at_a_time(rf):
    inside, pair = [], Barrier(2)

    def view(request):
        inside.append(request)
        pair.wait(10)
        seen = len(inside)
        pair.wait(10)
        inside.remove(request)
        return seen

    door = queued(view, at_once=2)
    assert at_once(*[partial(door, rf.post("/")) for _ in range(8)]) == [2] * 8


def test_sign_ups_from_one_address_do_have_a_limit(settings):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "signup": "1/10m/ip"}
    sign_up(Client(), "Ada")
    refused = sign_up(Client(), "Bob")
    assert refused.status_code == 429
    assert "too many attempts" in refused.text


def test_the_admins_door_is_the_rate_limited_one(client):
    assert client.post("/admin/login/").url.startswith("/accounts/login/")


def test_passwords_are_hashed_with_argon2id():
    hasher = Argon2Hasher()
    encoded = hasher.encode(PASSWORD, hasher.salt())
    assert encoded.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert hasher.verify(PASSWORD, encoded)
    assert not hasher.verify(NEW_PASSWORD, encoded)

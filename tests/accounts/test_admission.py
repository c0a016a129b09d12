from datetime import timedelta
from functools import partial
from io import StringIO
from threading import Barrier

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.test import Client, override_settings
from django.utils import timezone

from accounts import friend_links, friends, invitations
from accounts.forms import SignUpForm
from accounts.models import Player
from tests.support.accounts import PASSWORD, at_once, sign_in, sign_up, signed_in_as
from tests.support.games import make_daily
from tests.support.together import make_challenge
from together import limits
from together.clubs import membership

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.SIGNUP = "invite"


def holder_of(invitation):
    client = Client()
    client.get(invitations.link(invitation, ""))
    return client


def joins(client, name="Cy", **fields):
    sign_up(client, name, **fields)
    assert Player.objects.filter(username=name).exists() == (signed_in_as(client) == name)
    return signed_in_as(client) == name


@pytest.mark.parametrize(("signup", "why"), [("invite", "by invitation"), ("closed", "not taking")])
def test_neither_a_visitor_nor_a_guest_can_sign_up_uninvited(client, settings, signup, why):
    settings.SIGNUP = signup
    make_daily()
    assert why in client.get("/accounts/signup/").text
    assert client.post("/daily/golf/", {"sign_up": ""}).url.startswith("/accounts/login/")
    assert not joins(client)
    assert client.patch("/api/preferences", {"sound": True}, "application/json").status_code == 200
    assert not joins(client)
    assert not Player.objects.members().exists()


def test_the_command_prints_a_link_that_admits_one(client):
    call_command("invite", stdout=(said := StringIO()))
    link, late = said.getvalue().splitlines()[-1], Client()
    for browser in (Client(), late, client):  # The first is a chat program's preview.
        assert "password1" in browser.get(link, follow=True).text
    assert not joins(client, password="short")
    assert joins(client)
    assert "no longer works" in sign_up(late, "Di").text
    assert late.get(link).status_code == 404
    assert client.get(link).url == "/"
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("invite", uses=0)


def test_an_invitation_that_is_opened_can_still_be_revoked_expire_or_be_shut_out(settings):
    invitation = invitations.make(uses=5, days=2)
    client = holder_of(invitation)
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert not joins(client)
    settings.SIGNUP = "closed"
    assert not joins(client)
    settings.SIGNUP = "invite"
    assert joins(holder_of(invitation), "Di")
    invitations.revoke(invitation.pk)
    assert not joins(client)


@pytest.mark.django_db(transaction=True)
def test_one_use_admits_one_of_two_who_race(monkeypatch):
    both_let_in, save = Barrier(2), SignUpForm.save
    monkeypatch.setattr(SignUpForm, "save", lambda *given: (both_let_in.wait(30), save(*given))[1])
    invitation = invitations.make()
    answers = at_once(*(partial(sign_up, holder_of(invitation), name) for name in ("Cy", "Di")))
    winner, loser = sorted(answers, key=lambda answer: answer.status_code)
    assert (winner.status_code, loser.status_code) == (302, 403)
    assert "no longer works" in loser.text
    invitation.refresh_from_db()
    assert (invitation.used, Player.objects.count()) == (1, 1)


def test_an_invitation_brings_newcomers_and_members_to_its_club(ada, bob, monkeypatch):
    club = membership.found(ada, "The Office", "golf")
    invitation = invitations.make(uses=2, club_key=club.pk)
    link, member = invitations.link(invitation, ""), Client()
    assert joins(holder_of(invitation))
    assert member.get(link).url == f"/accounts/signup/?next={link}"
    sign_in(member, "Bob")
    assert "You have joined The Office." in member.get(link, follow=True).text
    monkeypatch.setattr(limits, "MEMBERS_A_CLUB", 3)
    assert joins(late := holder_of(invitation), "Di")
    assert "This club is full" in late.get("/").text
    assert {each.username for each in club.members.all()} == {"Ada", "Bob", "Cy"}


@pytest.mark.parametrize("signup", ["invite", "closed"])
def test_a_members_link_admits_only_if_allowed_and_while_it_works(ada, settings, signup):
    settings.SIGNUP, settings.MEMBERS_ONLY = signup, True
    club, challenge = membership.found(ada, "The Office", "golf"), make_challenge(ada)
    links = {
        "Friend": friend_links.invite_path(ada),
        "Clubber": f"/clubs/join/{club.invite_key}/",
        "Rival": challenge.get_absolute_url(),
    }
    for settings.LINKS_ADMIT in (False, True):
        for name, link in links.items():
            assert ("New here?" in Client().get(link, follow=True).text) == settings.LINKS_ADMIT
            assert joins(Client(), name, next=link) == settings.LINKS_ADMIT
    assert friends.are_friends(ada, Player.objects.get(username="Friend"))
    friend_links.renew(ada)
    membership.renew_link(ada, club)
    with time_machine.travel(challenge.round.closes_at + timedelta(seconds=1)):
        for link in (*links.values(), "/", "/nowhere/", club.get_absolute_url(), "/clubs/join/x/"):
            assert not joins(Client(), next=link)


@pytest.mark.parametrize(
    "way_in", [{}, {"SIGNUP": "open"}, {"LINKS_ADMIT": True}, {"OIDC_URL": "https://id.example"}]
)
def test_a_members_link_says_so_if_no_newcomer_can_use_it(ada, as_ada, way_in):
    club, challenge = membership.found(ada, "The Office", "golf"), make_challenge(ada)
    with override_settings(**way_in):
        for page in ("/invite/", f"/clubs/{club.pk}/members/", challenge.get_absolute_url()):
            assert ("already have an account on this site" in as_ada.get(page).text) != bool(way_in)


def test_a_closed_site_can_have_its_first_admin(client, settings, monkeypatch):
    settings.SIGNUP, settings.MEMBERS_ONLY = "closed", True
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="Root", email="root@example.org")
    sign_in(client, "Root")
    assert client.get("/admin/").status_code == 200

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.utils import timezone

from accounts import invitations, moderation, passwords
from accounts.models import Player
from accounts.settings import provider_settings
from accounts.sso import views
from tests.support.accounts import PASSWORD, at_once, delivered, sign_in, sign_up, signed_in_as
from tests.support.provider import running_provider
from together.clubs import membership

pytestmark = pytest.mark.django_db

SIGN_IN, CONFIRM = "/accounts/oidc/login/", "/accounts/oidc/confirm/go/"


def use(settings, url):
    settings.OIDC_URL, settings.OIDC_NAME = url, "Acme"
    settings.SOCIALACCOUNT_PROVIDERS = provider_settings(url, "patience", "secret")


@pytest.fixture(scope="module")
def _running():
    with running_provider() as running:
        yield running


@pytest.fixture(autouse=True)
def provider(_running, settings):
    use(settings, _running.url)
    settings.SIGNUP, settings.MEMBERS_ONLY = "closed", True
    return _running


@pytest.fixture
def visit(provider):
    """Goes to the provider and back as this subject, and gives the page that it ends on."""

    def there_and_back(client, subject, start=SIGN_IN, method="GET", **claims):
        provider.know(subject, **claims)
        asked_at = client.generic(method, start).url
        return client.get(provider.answer(asked_at, sub=subject), follow=True)

    return there_and_back


def link(client, visit, subject):
    assert client.get("/accounts/oidc/").url.startswith("/accounts/reauthenticate/")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return visit(client, subject, "/accounts/oidc/link/", "POST")


def test_its_people_join_a_closed_site_and_an_invitations_club(client, visit, ada):
    club = membership.found(ada, "The Office", "golf")
    client.get(invitations.link(invitations.make(club_key=club.pk), ""))
    claims = {"preferred_username": "cy@example.org", "name": " Cy  Twombly", "groups": ["hr"]}
    visit(client, "1", email="Cy@example.org", email_verified=True, **claims)
    assert club.members.filter(username=signed_in_as(client)).get().username == "Cy Twombly"
    account = json.loads(client.get("/accounts/export.json").getvalue())["account"]
    assert account["emails"] == [{"email": "cy@example.org", "verified": True}]
    assert [set(each) for each in account["linked_sign_ins"]] == [{"iss", "sub"}]
    visit(again := Client(), "1", name="Renamed at work")
    assert signed_in_as(again) == "Cy Twombly"


@pytest.mark.parametrize("name", ["ADA", "Аdа", "admin", "<b>x</b>", "x" * 41, "", 7])
def test_a_name_that_breaks_our_rules_is_chosen_afresh(client, visit, ada, name):
    assert "Choose your name" in visit(client, "1", preferred_username=name).text
    client.post("/accounts/oidc/name/", {"username": name})
    assert signed_in_as(client) is None
    client.post("/accounts/oidc/name/", {"username": "Cy", "email": "typed@example.org"})
    assert signed_in_as(client) == "Cy"
    assert not EmailAddress.objects.exists()


def test_an_address_is_not_enough_to_enter_an_account(client, visit, ada):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True, primary=True)
    page = visit(client, "1", name="Cy", email="ADA@example.org", email_verified=True)
    assert "I have an account here already" in page.text
    client.post("/accounts/oidc/name/", {"username": "Cy"})
    assert signed_in_as(client) == "Cy"
    assert EmailAddress.objects.get().user == ada


def test_no_link_by_mail_opens_an_account_that_has_no_password(client, visit, settings):
    settings.EMAIL_URL = "smtp://localhost"
    visit(client, "1", name="Cy", email="cy@example.org", email_verified=True)
    Client().post("/accounts/password/reset/", {"email": "cy@example.org"})
    assert not delivered()
    Player.objects.update(password="md5$now$usable")
    Client().post("/accounts/password/reset/", {"email": "cy@example.org"})
    assert delivered()


def test_the_same_subject_at_another_issuer_is_another_person(client, visit, settings):
    visit(Client(), "1", name="Cy")
    with running_provider() as other:
        use(settings, other.url)
        other.know("1", name="Di")
        client.get(other.answer(client.get(SIGN_IN).url, sub="1"))
    assert signed_in_as(client) == "Di"


def test_a_member_links_their_account_which_nobody_else_can_then_link(as_ada, visit, ada, bob):
    assert "Your account is linked." in link(as_ada, visit, "1").text
    visit(fresh := Client(), "1")
    assert signed_in_as(fresh) == "Ada"
    sign_in(as_bob := Client(), "Bob")
    assert "belongs to another account" in link(as_bob, visit, "1").text
    moderation.ban(ada)
    visit(fresh := Client(), "1")
    assert signed_in_as(fresh) is None


def test_a_link_is_undone_only_if_a_password_remains(as_ada, visit, settings):
    link(as_ada, visit, "1")
    unlink = {"account": SocialAccount.objects.get().pk}
    settings.PASSWORDS = False
    assert "no other way to sign in" in as_ada.post("/accounts/oidc/", unlink).text
    settings.PASSWORDS = True
    as_ada.post("/accounts/oidc/", unlink)
    assert not SocialAccount.objects.exists()


def test_without_a_password_the_provider_confirms_who_it_is(client, visit):
    def is_asked_first(path, **form):
        return client.post(path, form).url.startswith("/accounts/oidc/confirm/")

    visit(Client(), "2", name="Di")
    visit(client, "1", name="Cy")
    for form in ("delete", "email", "password/set"):  # Before anything is typed.
        assert "Confirm with Acme" in client.get(f"/accounts/{form}/", follow=True).text
    assert is_asked_first("/accounts/email/", email="cy@example.org", action_add="")
    assert "not the Acme account" in visit(client, "2", CONFIRM).text
    assert is_asked_first("/accounts/delete/")
    visit(client, "1", CONFIRM)
    assert not is_asked_first("/accounts/email/", email="cy@example.org", action_add="")
    assert "Add a password" in client.get("/accounts/password/set/").text
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert is_asked_first("/accounts/delete/")
    client.post("/accounts/delete/")
    assert [str(each.user) for each in SocialAccount.objects.all()] == ["Di"]
    assert Player.objects.count() == 1


def test_with_passwords_off_none_signs_anyone_in_or_up(client, as_ada, ada, visit, settings):
    settings.PASSWORDS, settings.SIGNUP = False, "open"
    assert 'type="password"' not in client.get("/accounts/signup/", follow=True).text
    sign_in(client, "Ada")
    sign_up(client, "Cy")
    form = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/recover/", form | {"code": passwords.new_recovery_code(ada)})
    assert signed_in_as(client) is None
    for path in ("change", "set", "reset", "reset/key/1-a"):
        assert as_ada.get(f"/accounts/password/{path}/").status_code == 403
    assert "Your account is linked." in link(as_ada, visit, "1").text  # It is not too late.


def test_with_passwords_off_no_page_leads_to_a_recovery(client, bob, settings):
    settings.SIGNUP = "open"
    sign_up(client, "Cy")
    Player.objects.filter(username="Cy").update(is_staff=True, is_superuser=True)
    pages = ("/accounts/", "/accounts/reauthenticate/", "/accounts/delete/")
    for settings.PASSWORDS in (True, False):
        for page in pages:
            assert ('href="/accounts/recover' in client.get(page).text) == settings.PASSWORDS
        way_back = client.post(f"/organiser/members/{bob.pk}/way-back/")
        assert way_back.status_code == (200 if settings.PASSWORDS else 403)


def test_no_code_by_mail_stands_in_for_a_password(as_ada, ada):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True, primary=True)
    asked = as_ada.post("/accounts/reauthenticate/code/", {"email": "ada@example.org"})
    assert asked.status_code == 403


@pytest.mark.django_db(transaction=True)
def test_a_provider_that_hangs_holds_only_a_few_requests(client, as_ada, settings, monkeypatch):
    monkeypatch.setattr(views, "_places", threading.BoundedSemaphore(1))
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as threads:
        use(settings, f"http://127.0.0.1:{silent.getsockname()[1]}")
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 60
        first = threads.submit(at_once, lambda: Client().get(SIGN_IN))
        with silent.accept()[0]:
            assert "Acme is not answering" in client.get(SIGN_IN).text
            assert as_ada.get("/api/me").status_code == 200
            assert not first.done()
        assert first.result()[0].status_code == 503
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
        assert client.get(SIGN_IN).status_code == 503


def test_a_provider_that_fails_on_the_way_back_gives_a_plain_page(client, settings):
    with running_provider() as other:
        use(settings, other.url)
        back = other.answer(client.get(SIGN_IN).url, sub="1")
        wrong_code = other.answer(client.get(SIGN_IN).url, sub="1").replace("code=", "code=x")
        assert "Acme did not let you in" in client.get(wrong_code).text
    assert "Acme is not answering" in client.get(back).text


def test_with_no_provider_there_is_no_trace_of_one(client, as_ada, settings):
    use(settings, "")
    assert "oidc" not in client.get("/accounts/login/").text + as_ada.get("/accounts/").text
    for path in ("", "login/", "name/", "sso/login/callback/"):
        assert as_ada.get(f"/accounts/oidc/{path}").status_code == 404

"""A members-only site, walked with no account."""

import re
from unittest import mock

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, path, resolve
from django.utils.regex_helper import normalize

from accounts import moderation, renaming, tokens
from config import urls
from engine import DECK
from realtime.database import in_thread
from tests.config.test_who_may_do_what import SOCKETS, client_of, requests_in, world  # noqa: F401
from tests.support.games import make_player
from tests.support.sockets import open_socket
from tests.support.tokens import program

# All that answers without an account. Each is a way in, or shows nothing of any player's.
OPEN = set(
    r"""
    accounts/signup/
    accounts/login/
    accounts/logout/
    accounts/inactive/
    accounts/recover/
    accounts/confirm-email/
    accounts/login/code/confirm/
    accounts/password/reset/
    accounts/password/reset/done/
    accounts/password/reset/key/done/
    ^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$
    accounts/oidc/login/
    accounts/oidc/name/
    accounts/oidc/<slug:provider_id>/login/callback/
    admin/login/
    welcome/<slug:token>/
    reminders/stop/<str:token>/
    manifest.webmanifest
    favicon.ico
    ^logo/(\w+)/(192|512|wide)\.png$
    about/
    language/
    robots.txt
    healthz
    readyz
    metrics
    """.split()  # noqa: SIM905
)

urlpatterns = [*urls.urlpatterns, path("brand-new/", lambda request: HttpResponse("A secret"))]


@pytest.fixture(autouse=True)
def _members_only(settings):
    settings.MEMBERS_ONLY = True


def one_path_for_each_route(patterns, start=""):
    """Allauth's and the admin's too. Arguments are made up, and may fit no route."""
    for pattern in patterns:
        here = start + normalize(pattern.pattern.regex.pattern)[0][0]
        if hasattr(pattern, "url_patterns"):
            yield from one_path_for_each_route(pattern.url_patterns, here)
        else:
            yield "/" + re.sub(r"%\(\w+\)s", "1", here)


def is_turned_away(answer):
    if answer.status_code == 401:
        return answer.json()["code"] == "unauthorized"
    return not answer.content and answer.get("Location", "").startswith("/accounts/login/")


@pytest.mark.django_db
def test_without_an_account_no_route_shows_a_name_a_card_or_a_result(world):  # noqa: F811
    real = [(method, address, body) for _, method, address, body in requests_in(world)]
    made_up = [("GET", each, "") for each in one_path_for_each_route(get_resolver().url_patterns)]
    address = EmailAddress.objects.create(user=world["owner"], email="owner@example.org")
    real.append(("GET", f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/", ""))
    for who in ("owner", "friend", "stranger"):
        renaming.rename(world[who], f"Zuleika {who}")
    secrets = re.compile(
        rf"Zuleika|The Family|(\b({'|'.join(DECK)})\b\W+){{3}}|data-card=|\bPar \d"
    )
    found_open = set()
    for client, requests in (Client(), real + made_up), (client_of(world["guest"]), real):
        for method, address, body in requests:
            answer = client.generic(method, address, body)
            assert answer.status_code < 500, address
            assert not secrets.search(answer.text + str(answer.headers)), address
            assert "noindex" in answer["X-Robots-Tag"]
            if match := answer.wsgi_request.resolver_match:
                if not getattr(match.func, "login_required", True):
                    found_open.add(match.route)
                else:
                    assert is_turned_away(answer), address
    assert found_open == OPEN
    assert secrets.search(client_of(world["owner"]).get(f"/clubs/{world['club']}/").text)


@pytest.mark.django_db(transaction=True)
async def test_without_an_account_no_socket_opens(world):  # noqa: F811
    guest = (await in_thread(client_of, world["guest"])).cookies["sessionid"].value
    for address in SOCKETS:
        for who in ({}, {"cookie": f"sessionid={guest}"}, {"token": "pct_made_up"}):
            async with open_socket(address.format(**world), **who) as socket:
                assert not socket.accepted, (address, who)
    board = f"/ws/boards/golf/{world['today']}/"
    secret = await in_thread(lambda: tokens.reveal(tokens.make(world["owner"], "Bot", ["read"])))
    for who in ({"player": world["owner"]}, {"token": secret}):
        async with open_socket(board, **who) as socket:
            assert socket.accepted


@pytest.mark.django_db
@pytest.mark.urls(__name__)
def test_a_new_route_is_private_without_a_word_about_it(client):
    assert resolve("/brand-new/")
    assert client.get("/brand-new/").url == "/accounts/login/?next=/brand-new/"
    client.force_login(make_player())
    answer = client.get("/brand-new/")
    assert answer.text == "A secret"
    assert "private" in answer["Cache-Control"]


@pytest.mark.django_db
def test_a_token_counts_as_its_member_in_the_api_alone(client):
    member = make_player()
    bearer = {"Authorization": f"Bearer {tokens.reveal(tokens.make(member, 'Bot', ['read']))}"}
    assert client.get("/api/dailies", headers=bearer).status_code == 200
    for page in ("/boards/", "/api/docs"):
        assert client.get(page, headers=bearer).url == f"/accounts/login/?next={page}"
    assert is_turned_away(client.get("/api/dailies", headers={"Origin": "https://example.org"}))
    moderation.ban(member)
    assert is_turned_away(client.get("/api/dailies", headers=bearer))


@pytest.mark.django_db
def test_a_program_is_told_whether_its_token_is_dead_or_the_database_busy(monkeypatch):
    assert "no longer works" in program("pct_made_up").get("/api/me").json()["message"]
    monkeypatch.setattr(tokens, "find", mock.Mock(side_effect=OperationalError))
    busy = program("pct_any").get("/api/me")
    assert (busy.status_code, busy.json()["code"], busy["Retry-After"]) == (429, "busy", "2")


@pytest.mark.django_db
def test_the_way_in_offers_nothing_that_is_shut(client, settings):
    settings.SIGNUP = "invite"
    page = client.get("/", follow=True).text
    assert "data-worker" not in page
    for address in set(re.findall(r'<a [^>]*href="(/[^"]+)"', page)):
        assert client.get(address).status_code == 200, address
    assert "Disallow: /\n" in client.get("/robots.txt").text


@pytest.mark.django_db
def test_a_members_page_is_still_not_stored(client):
    client.force_login(make_player())
    assert "no-store" in client.get("/help/")["Cache-Control"]

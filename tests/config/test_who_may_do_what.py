"""Every route and socket, tried by a guest, a stranger, a friend, the owner and tokens."""

import json
import re

import pytest
from channels.routing import URLRouter
from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve

from accounts import tokens
from accounts.sessions import GUEST_KEY
from config.routing import socket_routes
from engine import DECK
from games import dailies
from realtime.database import in_thread
from tests.support.games import make_daily, offline_game
from tests.support.sockets import open_socket
from tests.support.tokens import make_token, program
from tests.support.world import make_world

ALL = {"guest", "stranger", "friend", "owner"}
MEMBERS = ALL - {"guest"}
FRIENDS = {"friend", "owner"}
OWNER = {"owner"}
NOBODY = set()

# A line is a method, a path, and perhaps a body. The friend is in the owner's club and race, and
# only the owner has played today's daily. The owner's profile is for friends, who may watch.
ROUTES = {
    frozenset(ALL): """
        GET /
        GET /today/
        GET /unfinished/
        GET /new/
        GET /new/golf/
        GET /deal/golf-classic/2/
        GET /deal/golf-classic/?cards={cards}
        GET /archive/
        GET /archive/golf/
        POST /archive/golf/play/ day={past}
        GET /statistics/
        GET /statistics/golf/
        GET /help/
        GET /help/golf/
        GET /settings/
        GET /language/
        GET /service-worker.js
        GET /offline/
        GET /offline/golf-wrap/
        POST /api/offline/deals {{}}
        GET /manifest.webmanifest
        GET /favicon.ico
        GET /robots.txt
        GET /logo/0/192.png
        GET /about/
        GET /healthz
        GET /readyz
        GET /accounts/signup/
        GET /accounts/login/
        GET /accounts/recover/
        GET {invitation}
        GET {welcome}
        GET /friends/
        GET /boards/
        GET /boards/golf/calendar/
        GET /boards/golf/points/week/
        GET /boards/golf/streaks/
        GET /boards/golf/today/
        GET {shared}
        GET {shared}picture.png
        GET {way_out}
        GET /games/{closed}/replay/
        GET /games/{closed}/replay/frames/
        GET /pro/golf/{past}/
        GET /puzzles/
        GET /audit/
        GET /audit/golf/{past}.json
        GET /together/
        GET /challenges/{challenge}/
        GET /races/{race}/
        GET /clubs/join/{club_link}/
        GET /ghosts/{closed}/
        GET /api/openapi.json
        GET /api/docs
        GET /api/docs/swagger.js
        GET /api/docs/swagger.css
        GET /api/games
        GET /api/statistics
        GET /api/points/golf/week
        GET /api/streaks/either
        GET /api/players/stranger
        GET /api/preferences
        PATCH /api/preferences {{"sound":true}}
        POST /api/games {{"game":"golf","deal":2}}
        GET /api/leaderboards/golf/today
        GET /api/dailies
        GET /api/dailies/golf/{today}
        GET /api/challenges/{challenge}
    """,
    frozenset(MEMBERS): """
        POST /daily/golf/
        GET /accounts/
        GET /accounts/name/
        GET /accounts/time-zone/
        GET /accounts/visibility/
        GET /accounts/bot/
        GET /accounts/tokens/
        GET /accounts/tokens/0/
        POST /accounts/tokens/0/revoke/
        GET /accounts/delete/
        GET /accounts/export.json
        GET /accounts/export/results.csv
        GET /accounts/recovery-code/
        POST /accounts/recovery-code/saved/
        GET /accounts/blocked/
        GET /accounts/report/stranger/
        POST /accounts/friend/stranger/unblock/
        GET /accounts/email/
        GET /accounts/password/change/
        GET /notices/
        GET /invite/
        POST /races/{race}/leave/
        GET /reminders/
        GET /reminders/daily.ics
        POST /reminders/device/
        POST /reminders/decline/
        GET /challenges/new/
        GET /races/new/
        GET /clubs/new/
        POST /watch/allow/
        GET /watch/friend/owner/
        GET /api/me
        GET /api/tokens
        POST /api/tokens {{"name":"Bot","scopes":["play"]}}
        PATCH /api/me {{"time_zone":"UTC"}}
        GET /api/friends
        GET /api/clubs
        GET /api/points/golf/week?friends=true
        POST /api/games {{"game":"golf","daily":true}}
        POST /api/games {{"challenge":"{challenge}"}}
        POST /api/challenges {{"game":"golf","level":"expert"}}
        POST /api/races {{"game":"golf","level":"expert"}}
        POST /api/races/{race}/join
    """,
    frozenset(FRIENDS): """
        GET /players/owner/
        GET /races/{race}/friends/
        GET /clubs/{club}/
        GET /clubs/{club}/seasons/
        GET /clubs/{club}/seasons/1/
        GET /clubs/{club}/members/
        GET /api/races/{race}
        GET /api/players/owner
        GET /api/clubs/{club}
        GET /api/clubs/{club}/seasons/1
        GET /api/clubs/{club}/results
    """,
    frozenset({"friend"}): """
        GET /watch/{playing}/
    """,
    frozenset(OWNER): """
        GET /clubs/{club}/posts/
        GET /play/{playing}/
        GET /games/{daily}/standing/
        GET /games/{ended}/review/
        GET /games/{ended}/review/parts/
        GET /games/{daily}/review/lines/par/0/
        GET /games/{ended}/replay/
        GET /games/{daily}/replay/
        GET /games/{daily}/replay/frames/
        GET /games/{daily}/pro/
        GET /pro/golf/{today}/
        GET /pro/golf/{today}/?frames
        GET /puzzles/{puzzle}/
        GET /clubs/{club}/settings/
        POST /archive/golf/play/ day={today}
        POST /challenges/{challenge}/rematch/
        POST /api/offline/games {offline_game}
        DELETE /api/tokens/{token}
        GET /api/games/{playing}
        POST /api/games {{"replay":"{ended}"}}
        GET /api/games/{ended}/review
        GET /api/games/{ended}/review/skill
        GET /api/games/{playing}/ghosts
        GET /api/games/{playing}/ghost
        POST /api/games/{playing}/ghost {{"run":"par"}}
        DELETE /api/games/{playing}/ghost
        POST /api/challenges/{challenge}/rematch
    """,
    frozenset(NOBODY): """
        GET /metrics
        GET /admin/
        GET /organiser/
        GET /organiser/site/
        GET /organiser/log/
        GET /organiser/backup/
        GET /organiser/backup.zip
        POST /organiser/invitations/ uses=1&days=1
        GET /organiser/invitations/1/
        GET /organiser/members/
        GET /organiser/members/{friend.pk}/
        POST /organiser/members/{friend.pk}/name/ username=Other
        POST /organiser/members/{friend.pk}/way-back/
        POST /organiser/members/{friend.pk}/ban/
        POST /organiser/members/{friend.pk}/unban/
        POST /organiser/members/{friend.pk}/restore/1/
        POST /organiser/members/{friend.pk}/delete/ username=friend
        GET /organiser/reports/
        POST /organiser/reports/names/1/
        POST /organiser/reports/runs/{daily}/
        GET /accounts/oidc/login/
        GET /accounts/oidc/confirm/
        GET /accounts/oidc/confirm/go/
        POST /accounts/oidc/link/
        GET /api/
        GET /watch/{daily}/
        GET /audit/golf/{today}.json
        GET /games/{playing}/review/
        POST /games/{daily}/review/play/0/
        POST /friends/owner/nudge/
        POST /races/{race}/rematch/
        POST /api/races/{race}/rematch
        POST /api/races/{race}/invite {{"player":"stranger"}}
    """,
}
SOCKETS = {
    "/ws/games/{playing}/": OWNER,
    "/ws/boards/golf/{today}/": ALL,
    "/ws/challenges/{challenge}/": ALL,
    "/ws/clubs/{club}/": FRIENDS,
    "/ws/races/{race}/": FRIENDS,
    "/ws/watch/{playing}/": {"friend"},
    "/ws/watch/{daily}/": NOBODY,
    "/ws/presence/": MEMBERS,
    "/ws/elsewhere/": NOBODY,
    "/": NOBODY,
}
# Where its player is let in, a token needs `read` for a GET of the API and `play` for the rest.
SHUT_TO_TOKENS = {
    "PATCH /api/me",
    "PATCH /api/preferences",
    "POST /api/friends",
    "GET /api/tokens",
    "POST /api/tokens",
    "DELETE /api/tokens/{token}",
}
NEEDS_NO_SCOPE = "/api/openapi.json"
SOCKET_SCOPES = {
    "/ws/challenges/{challenge}/": "read",
    "/ws/clubs/{club}/": "read",
    "/ws/games/{playing}/": "play",
    "/ws/boards/golf/{today}/": "read",
    "/ws/races/{race}/": "play",
    "/ws/watch/{playing}/": "read",
}


@pytest.fixture
def world(monkeypatch):
    monkeypatch.setattr("operations.heartbeats.absent", list)  # With Redis, /readyz wants workers.
    for solitaire, day in dailies.missing_dailies(dailies.open_days()):
        make_daily(solitaire, day)
    made = make_world()
    played = json.dumps(offline_game(made.loan, ["d"]), separators=(",", ":"))
    return {**vars(made), "cards": "+".join(DECK), "offline_game": played}


def client_of(player):
    client = Client()
    if player.is_guest:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    else:
        client.force_login(player)
    return client


def requests_in(world):
    for allowed, lines in ROUTES.items():
        for line in lines.strip().splitlines():
            method, path, *body = line.format(**world).split()
            yield allowed, method, path, "".join(body)


def is_let_in(client, method, path, body):
    kind = "application/json" if path.startswith("/api/") else "application/x-www-form-urlencoded"
    with transaction.atomic():
        response = client.generic(method, path, body, kind)
        transaction.set_rollback(True)
    assert response.status_code < 500
    assert response.status_code not in (400, 405), (method, path, response.status_code)
    client.cookies.pop("messages", None)
    if any(said.level > messages.SUCCESS for said in messages.get_messages(response.wsgi_request)):
        return False
    return response.status_code < 400 and "/login/" not in response.get("Location", "")


@pytest.mark.thorough
@pytest.mark.django_db
def test_each_route_lets_in_exactly_whom_it_should(world):
    clients, wrong = {who: client_of(world[who]) for who in ALL}, {}
    for allowed, *request in requests_in(world):
        let_in = {who for who, client in clients.items() if is_let_in(client, *request)}
        if let_in != allowed:
            wrong[" ".join(request)] = sorted(let_in)
    assert not wrong, json.dumps(wrong, indent=1)


def tokens_of(player):
    made = {scope: make_token(player, scope) for scope in ("read", "play")}
    made["revoked"] = make_token(player, "read", "play")
    tokens.revoke(tokens.find(made["revoked"]))
    return made


@pytest.mark.django_db
@pytest.mark.thorough
def test_each_route_lets_in_exactly_the_tokens_that_it_should(world):
    shut, wrong = {line.format(**world) for line in SHUT_TO_TOKENS}, {}
    for who in ("owner", "stranger"):
        clients = {kind: program(secret) for kind, secret in tokens_of(world[who]).items()}
        for allowed, method, path, body in requests_in(world):
            is_api = path.startswith("/api/") and not path.startswith("/api/docs")
            if not is_api and (who != "owner" or "guest" in allowed):
                continue
            expected = set()
            if path.startswith(NEEDS_NO_SCOPE):
                expected = {"read", "play"}
            elif is_api and who in allowed and f"{method} {path}" not in shut:
                expected = {"read" if method == "GET" else "play"}
            let_in = {k for k, client in clients.items() if is_let_in(client, method, path, body)}
            if let_in != expected:
                wrong[f"{who}: {method} {path} {body}"] = sorted(let_in)
    assert not wrong, json.dumps(wrong, indent=1)


@pytest.mark.django_db
def test_other_origins_may_read_only_what_needs_no_cookie(world):
    visitor, opened = Client(headers={"Origin": "https://elsewhere.example"}), set()
    for allowed, method, path, _ in requests_in(world):
        asking = {"Access-Control-Request-Method": method}
        if path.startswith(("/api/", "/audit/")):
            answer = visitor.options(path, headers=asking)
            assert "Access-Control-Allow-Credentials" not in answer
            if method in answer.get("Access-Control-Allow-Methods", ""):
                read = visitor.get(path)
                assert read["Access-Control-Allow-Origin"] == "*"
                assert read.status_code != 200 or "guest" in allowed
                opened.add(re.findall(r"\w+", path.removeprefix("/api"))[0])
    public = "audit challenges dailies leaderboards openapi players points streaks"
    assert opened == set(public.split())


@pytest.mark.django_db
def test_the_table_leaves_out_no_route_of_ours(world):
    def ours(patterns, start=""):
        for pattern in patterns:
            if hasattr(pattern, "url_patterns"):
                yield from ours(pattern.url_patterns, start + str(pattern.pattern))
            elif not start.startswith("admin/") and "allauth" not in pattern.callback.__module__:
                yield start + str(pattern.pattern)

    tried = {resolve(path.partition("?")[0]).route for _, _, path, _ in requests_in(world)}
    assert set(ours(get_resolver().url_patterns)) - tried == set()
    paths = [path.format(**world)[1:] for path in SOCKETS]
    for route in URLRouter(socket_routes).routes:
        assert any(route.pattern.match(path) for path in paths), route


@pytest.mark.django_db(transaction=True)
async def test_each_socket_lets_in_exactly_whom_it_should(world):
    for path, allowed in SOCKETS.items():
        for who in ALL:
            session = (await in_thread(client_of, world[who])).cookies["sessionid"].value
            async with open_socket(path.format(**world), cookie=f"sessionid={session}") as socket:
                assert socket.accepted == (who in allowed), (path, who)
    for who in FRIENDS:
        for kind, secret in (await in_thread(tokens_of, world[who])).items():
            for path, allowed in SOCKETS.items():
                async with open_socket(path.format(**world), token=secret) as socket:
                    expected = who in allowed and SOCKET_SCOPES.get(path) == kind
                    assert socket.accepted == expected, (path, who, kind)

from uuid import UUID

import pytest
from django.test import Client
from django.utils import timezone

from leaderboards import days
from tests.support.games import make_player
from tests.support.tokens import make_token, program

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{x", "The body must be a JSON object."),
        ("[]", "The body must be a JSON object."),
        ("", "The body must be a JSON object."),
        ('{"timezone": "Asia/Kolkata"}', "There is no field “timezone”."),
        ('{"bot": false}', "For “bot”, give true or leave it out."),
    ],
)
def test_a_bad_body_is_told_its_fault(client, body, message):
    client.force_login(make_player())
    answer = client.patch("/api/me", body, "application/json")
    assert (answer.status_code, answer.json()) == (400, {"code": "malformed", "message": message})


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("games", {"passes": 2}, "For “passes”, give 3 or leave it out."),
        ("games", {"draw": 2}, "For “draw”, choose one of these: 1, 3."),
        ("games", {"level": 1}, "For “level”, choose one of these: easy, medium, hard, expert."),
        ("games", {"deal": "2", "wrap": 7}, "“wrap” must be true or false. “deal” must be a whole"),
        ("games", {"day": "soon"}, "“day” must be a date, such as 2026-12-25."),
        ("games", {"challenge": "x" * 65}, "“challenge” can have at most 64 characters."),
        ("races", {"minutes": 0}, "“minutes” must be at least 1."),
        ("friends", {}, "Give a value for “player”."),
        (f"games/{UUID(int=1)}/ghost", {"run": "x"}, "“run” cannot take that value."),
        ("offline/games", {"commands": [{"action": "undo"}]}, "a value for “commands[0].ms”."),
    ],
)
def test_a_field_that_will_not_do_is_explained_in_a_sentence(client, path, body, message):
    assert message in client.post(f"/api/{path}", body, "application/json").json()["message"]


def test_a_fault_of_the_servers_own_has_the_same_shape(monkeypatch):
    monkeypatch.setattr(days, "find", lambda *_: 1 / 0)
    answer = Client(raise_request_exception=False).get("/api/leaderboards/golf/today")
    assert (answer.status_code, answer.json()["code"]) == (500, "broken")


def test_a_limit_says_how_long_to_wait(client, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    player = make_player(first_daily_at=timezone.now())
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "use_token": "1/2m/key"}
    bot = program(make_token(player, "read"))
    first, second = bot.get("/api/me"), bot.get("/api/me")
    assert (first.status_code, second.status_code, second["Retry-After"]) == (200, 429, "120")
    time_machine.shift(int(second["Retry-After"]))
    assert bot.get("/api/me").status_code == 200

    client.force_login(player)
    client.patch("/api/me", {"time_zone": "Asia/Tokyo"}, "application/json")
    for refused in (
        client.patch("/api/me", {"time_zone": "Europe/Rome"}, "application/json"),
        client.post("/accounts/time-zone/", {"time_zone": "Europe/Rome"}),
    ):
        assert (refused.status_code, refused["Retry-After"]) == (429, str(7 * 24 * 3600))


def test_a_write_without_the_csrf_cookie_is_given_one():
    client = Client(enforce_csrf_checks=True)
    refused = client.patch("/api/preferences", {}, "application/json")
    assert refused.json()["code"] == "forbidden"
    headers = {"X-CSRFToken": refused.cookies["csrftoken"].value}
    assert client.patch("/api/preferences", {}, "application/json", headers=headers).json()["theme"]


def test_every_operation_has_a_name_of_its_own_and_describes_its_errors(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all("4XX" in operation["responses"] for operation in operations)

import re

import pytest
from django.apps import apps

from accounts import moderation, passwords, tokens
from accounts.models import Token
from common import exports
from games import starting
from realtime.database import in_thread
from tests.support.accounts import NEW_PASSWORD
from tests.support.games import make_deal
from tests.support.pages import words
from tests.support.sockets import open_socket, sit
from tests.support.surfing import Surfer
from tests.support.tokens import make_token, program

SECRET = re.compile(r"pct_\w{40}")


def everything_stored():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()])


def test_a_token_from_the_api_works_until_it_is_revoked(ada, as_ada):
    body = {"name": "  My\tbot ", "scopes": ["play", "read", "play"]}
    made = as_ada.post("/api/tokens", body, "application/json").json()
    assert program(made["token"]).get("/api/me").json()["player"] == "Ada"
    [row] = as_ada.get("/api/tokens").json()["rows"]
    assert (row["name"], row["scopes"], bool(row["used_at"])) == ("My bot", ["read", "play"], True)
    export = "".join(exports.as_json(ada))
    assert "My bot" in export
    assert Token.objects.get().digest not in export
    assert made["token"] not in everything_stored()

    assert as_ada.delete(f"/api/tokens/{made['id']}").status_code == 200
    refused = program(made["token"]).get("/api/me")
    assert (refused.status_code, refused.json()["code"]) == (401, "unauthorized")


def test_the_page_shows_a_token_once_however_often_its_form_is_sent(ada):
    surfer = Surfer(ada)
    button = surfer.open("/accounts/tokens/").button("Make").filled(name="Charts")
    unheard = surfer.twin().press(button, follow=False)  # The first tap of two.
    [secret] = SECRET.findall(surfer.press(button).text)
    assert Token.objects.get().scopes == ["read"]
    assert secret not in everything_stored()
    for again in (surfer.press(button), surfer.get(unheard["Location"])):
        assert "shown only once" in words(again)
        assert not SECRET.search(again.text)
    assert program(secret).get("/api/me").status_code == 200

    revoke = surfer.open("/accounts/tokens/").button("Revoke")
    assert "“Charts” no longer works." in words(surfer.press(revoke))
    assert program(secret).get("/api/me").status_code == 401


def test_nobody_else_can_see_or_revoke_a_token(bob, as_ada):
    token = tokens.make(bob, "Unseen", ["read"])
    assert not SECRET.search(as_ada.get(f"/accounts/tokens/{token.pk}/", follow=True).text)
    as_ada.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert tokens.reveal(token)


@pytest.mark.parametrize(
    "change",
    [{"name": " "}, {"name": "a\0b"}, {"name": "x" * 61}, {"scopes": []}, {"scopes": ["admin"]}],
)
def test_a_token_needs_a_name_and_a_scope(as_ada, change):
    body = {"name": "Bot", "scopes": ["read"], **change}
    assert as_ada.post("/api/tokens", body, "application/json").status_code == 400
    assert not Token.objects.exists()


def test_a_player_has_only_so_many_tokens(ada, as_ada):
    for _ in range(tokens.MOST_TOKENS):
        make_token(ada, "read")
    refused = as_ada.post("/api/tokens", {"name": "x", "scopes": ["read"]}, "application/json")
    assert refused.json()["code"] == "limit"


def test_a_token_outranks_the_cookie_and_another_scheme_leaves_it_alone(bob, as_ada):
    def me(authorization):
        return as_ada.get("/api/me", headers={"Authorization": authorization}).json()

    assert me(f" bearer  {make_token(bob, 'read')} ")["player"] == "Bob"
    assert me("Bearer ")["code"] == me("Bearer é")["code"] == "unauthorized"
    assert me("Basic b2ZmaWNlOmRvb3I=")["player"] == "Ada"


def recover(player):
    passwords.recover(player.username, passwords.new_recovery_code(player), NEW_PASSWORD)


def revoke(player):
    tokens.revoke(player.tokens.get())


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("act", [moderation.ban, recover, revoke, moderation.delete_account])
async def test_a_token_and_its_sockets_end_together(ada, act):
    secret = await in_thread(make_token, ada, "read", "play")
    game = await in_thread(lambda: starting.start_casual(ada, make_deal()))
    async with open_socket(f"/ws/games/{game.pk}/", token=secret) as socket:
        await socket.receive()
        await in_thread(act, ada)
        assert (await socket.receive_output(timeout=10))["code"] == 4403
    assert (await in_thread(program(secret).get, "/api/me")).status_code == 401


@pytest.mark.django_db(transaction=True)
async def test_revoking_one_token_leaves_the_players_other_sockets_open(ada):
    first, second = [await in_thread(make_token, ada, "play") for _ in range(2)]
    game = await in_thread(lambda: starting.start_casual(ada, make_deal()))
    async with sit(game) as browser, open_socket(f"/ws/games/{game.pk}/", token=second) as bot:
        await bot.receive()
        await in_thread(lambda: tokens.revoke(tokens.find(first)))
        await bot.post("move", move="d")
        for socket in (bot, browser):
            while socket.version == 0:
                await socket.receive()
            assert socket.view["strokes"] == 1

import asyncio
import json
import random
from contextlib import AsyncExitStack

import pytest
from django.test import Client

from accounts import moderation
from games.starting import start_casual
from realtime import limits
from realtime.database import in_thread
from tests.support.games import make_deal, make_player
from tests.support.sockets import open_socket, session_cookie, sit

pytestmark = pytest.mark.django_db(transaction=True)

PASSWORD = "a long passphrase"


@pytest.fixture
def game():
    return start_casual(make_player(password=PASSWORD), make_deal())


def client_with(cookie):
    client = Client()
    client.cookies.load(cookie)
    return client


@pytest.mark.parametrize(
    "origin",
    ["", "null", "http://testserver:8001", "http://testserver.example", "ftp://testserver"],
)
async def test_a_socket_from_any_other_origin_is_turned_away(game, origin):
    async with open_socket(f"/ws/games/{game.pk}/", game.player, origin) as socket:
        assert not socket.accepted


async def test_signing_out_closes_that_sessions_sockets_only(game):
    cookie = await in_thread(session_cookie, game.player)
    async with sit(game, cookie=cookie) as leaving, sit(game) as staying:
        await in_thread(client_with(cookie).post, "/accounts/logout/")
        assert (await leaving.receive_output(30))["code"] == 4403
        await leaving.post("move", move="d")
        assert (await staying.ask("move", move="d"))["type"] == "state"


async def test_a_change_of_password_closes_every_socket(game):
    client = client_with(await in_thread(session_cookie, game.player))
    form = {"oldpassword": PASSWORD, "password1": "another phrase", "password2": "another phrase"}
    async with sit(game) as socket:
        await in_thread(client.post, "/accounts/password/change/", form)
        assert (await socket.receive_output(30))["code"] == 4403


async def test_a_ban_closes_every_socket_and_opens_no_more(game):
    cookie = await in_thread(session_cookie, game.player)
    async with sit(game, cookie=cookie) as socket:
        await in_thread(moderation.ban, game.player)
        assert (await socket.receive_output(30))["code"] == 4403
    async with open_socket(f"/ws/games/{game.pk}/", cookie=cookie) as socket:
        assert not socket.accepted


async def test_a_burst_of_200_passes_and_then_50_a_second(game, monkeypatch):
    class Clock:
        now = 0.0
        monotonic = classmethod(lambda clock: clock.now)

    async def passed(count):
        return [(await socket.ask("ping"))["type"] for _ in range(count)].count("pong")

    monkeypatch.setattr(limits, "time", Clock)
    async with sit(game) as socket:
        assert await passed(210) == 200
        Clock.now += 1
        assert await passed(60) == 50
        assert (await socket.ask("move", id="late", move="d"))["code"] == "limit"


async def test_one_socket_too_many_is_told_so(game, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_PLAYER", 1)
    async with sit(game), sit(game) as extra:
        assert extra.first["code"] == "limit"
    async with sit(game) as again:
        assert again.first["type"] == "state"


async def test_sockets_opened_all_at_once_are_held_to_the_limit(game, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_PLAYER", 5)
    cookie = await in_thread(session_cookie, game.player)
    async with AsyncExitStack() as stack:
        opening = (stack.enter_async_context(sit(game, cookie=cookie)) for _ in range(20))
        greetings = [socket.first["type"] for socket in await asyncio.gather(*opening)]
    assert sorted(greetings) == ["error"] * 15 + ["state"] * 5


async def test_every_fuzzed_message_gets_one_reply(game, monkeypatch):
    monkeypatch.setattr(limits, "COMMAND_BURST", 10_000)
    chance = random.Random(6)
    odd = [None, True, -1, 2**31, 2**63, 10**30, 1.5, "", "\0", "\ud800", "é" * 64, [], {}, [[{}]]]
    kinds = [
        "move",
        "move",
        "move",
        "undo",
        "restart",
        "pause",
        "resume",
        "resume",
        "ping",
        "state",
    ]
    async with sit(game) as socket:
        for number in range(1000):
            command = {"type": chance.choice(kinds), "id": f"f{number}", "version": socket.version}
            command["move"] = chance.choice(["d", "2C", "3C", "7H>f"])
            for field in chance.sample([*command, "after", "auto"], chance.randrange(3)):
                command[field] = chance.choice(odd)
            text = json.dumps(command)
            if chance.random() < 0.2:
                cut = chance.randrange(len(text))
                text = text[:cut] + chance.choice(["", '"', "}", "\\", "\0"]) + text[cut + 1 :]
            await (socket.send_to(bytes_data=b"\xff") if number % 99 == 0 else socket.send_to(text))
            reply = await socket.receive()
            assert reply.get("code") in (None, "malformed", "illegal", "stale"), (text, reply)
        assert socket.version > 50
        assert await socket.receive_nothing()


async def test_a_flood_on_one_socket_does_not_keep_another_waiting(game):
    async with sit(game) as flooder, sit(game) as other:
        for _ in range(1000):
            await flooder.send_to("x")
        await other.ask("ping")
        assert flooder.output_queue.qsize() < 500

"""Asks a site for pages, data and sockets' greetings. Django must have been set up."""

import asyncio
import json
from datetime import datetime

import time_machine
from django.conf import global_settings
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client, override_settings

from leaderboards import rebuilding
from tests.release.inventory import count_rows, unshown
from tests.support.bot import PASSWORD
from tests.support.sockets import open_socket
from tests.support.tokens import program

FREE = r"/(message|text|title)$|/trophies/\d+/note$"  # Wording may change.


def _is_data(path):
    return path.startswith("/api/") or path.endswith(".json")


async def _greeting(path, session):
    async with open_socket(path, cookie=f"sessionid={session}") as socket:
        await socket.post("ping", id="first")  # Answered at once by those that have no greeting.
        return await socket.receive()


def _answer(path, session):
    if path.startswith("/ws/"):
        return asyncio.run(_greeting(path, session))
    client = Client()
    client.cookies["sessionid"] = session
    response = client.get(path)
    if _is_data(path) and response.status_code == 200:
        return json.loads(b"".join(response))
    return response.status_code


def _answer_to_a_token(path, secret):
    response = program(secret).get(path)
    return response.json() if response.status_code == 200 else response.status_code


@override_settings(STORAGES=global_settings.STORAGES)  # With no static files to collect.
def visit(plan):
    """What the site holds at the plan's moment, to those who were signed in then."""
    call_command("migrate", verbosity=0)
    with time_machine.travel(datetime.fromisoformat(plan["at"]), tick=False):
        return {
            "rows": count_rows(),
            "rows mended by a rebuild": rebuilding.rebuild(),
            "signs in": str(authenticate(username="owner", password=PASSWORD)),
            "unshown": unshown(),
            "answers": {path: _answer(path, session) for path, session in plan["paths"].items()},
            "answers to tokens": [_answer_to_a_token(*asked) for asked in plan.get("tokens", ())],
        }

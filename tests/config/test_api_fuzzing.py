"""Requests generated from the OpenAPI document, and their answers held to it."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.bot import Bot

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def things_of(bot, server):
    """By the parameter that names each. Generated names alone would meet nothing but 404s."""
    game = bot.new_game(game="golf", daily=True)
    with bot.sit(game) as seat:
        seat.play("d")
        seat.send("resign")
    club = server.shell(
        "from accounts.models import Player; from together.clubs import membership\n"
        f"print(membership.found(Player.objects.get(username={bot.name!r}), 'Fuzz', 'golf').pk)"
    )
    deal = {"game": "golf", "level": "expert"}
    return {
        "game_id": game,
        "club_id": club,
        "challenge_id": bot.api("POST", "/api/challenges", deal)["id"],
        "race_id": bot.api("POST", "/api/races", deal)["id"],
        "token_id": bot.api("POST", "/api/tokens", {"name": "Fuzz", "scopes": ["read"]})["id"],
        "name": bot.name,
        "game": "golf",
        "day": "today",
        "period": "week",
        "number": 1,
    }


@pytest.mark.thorough
def test_every_answer_to_a_generated_request_is_as_the_document_says(server):
    bot = Bot(server.url).sign_up()
    things = things_of(bot, server)
    headers = {"Cookie": bot.cookie, "X-CSRFToken": bot.http.cookies["csrftoken"]}
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    reads = [each for each in operations if each.method.upper() == "GET"]
    assert len(reads) > 20
    answered = set()

    def send(case):
        case.headers = {}  # Or a generated token would take the cookie's place.
        if case.call_and_validate(headers=headers, checks=CHECKS).status_code == 200:
            answered.add(case.operation.label)

    # Reads first, as a write may mark the account as a bot, and so empty its boards.
    for operation in sorted(operations, key=lambda each: each not in reads):
        real = {each.name: things[each.name] for each in operation.path_parameters}
        if not operation.body:
            send(operation.Case(path_parameters=real))
        modes = [GenerationMode.POSITIVE]
        if operation.body or operation.query:
            modes.append(GenerationMode.NEGATIVE)
        cases = st.one_of(
            operation.as_strategy(generation_mode=mode, **fixed)
            for mode in modes
            for fixed in ([{}, {"path_parameters": real}] if real else [{}])
        )
        settings(max_examples=30 if operation.body else 20)(given(cases)(send))()

    assert {each.label for each in reads} - answered == set()

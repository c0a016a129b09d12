"""The reference sends a route's example as it stands, so each must work and do no lasting harm."""

import pytest

from tests.support.games import make_player
from tests.support.together import stock_deal


@pytest.mark.django_db
@pytest.mark.parametrize(
    "route",
    [
        "post /api/games",
        "post /api/challenges",
        "post /api/races",
        "patch /api/me",
        "patch /api/preferences",
    ],
)
def test_an_example_body_is_accepted_and_leaves_the_player_ranked(client, route):
    method, path = route.split()
    document = client.get("/api/openapi.json").json()
    body = document["paths"][path][method]["requestBody"]["content"]["application/json"]
    [example] = document["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]]["examples"]
    stock_deal()
    client.force_login(make_player())
    answer = getattr(client, method)(path, example, content_type="application/json")
    assert answer.status_code == 200, answer.json()
    assert client.get("/api/me").json()["bot"] is False

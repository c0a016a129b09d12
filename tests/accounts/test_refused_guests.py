import pytest
from django.contrib.sessions.models import Session

from accounts.models import Player
from tests.support.games import make_daily

pytestmark = pytest.mark.django_db

JSON = "application/json"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/games", {"game": "spider"}),
        ("/api/games", {"game": "golf", "cards": "AS AS"}),
        ("/api/games", {"game": "golf", "daily": True}),
        ("/api/games", {"challenge": "none"}),
        ("/archive/golf/play/", {"day": "1999-01-01"}),
        ("/ghosts/00000000-0000-0000-0000-000000000000/", {}),
    ],
)
def test_a_refused_request_makes_no_guest_and_no_session(client, path, body):
    make_daily()
    response = client.post(path, body, JSON) if "api" in path else client.post(path, body)
    assert 400 <= response.status_code < 500
    assert not Player.objects.exists()
    assert not Session.objects.exists()
    assert "sessionid" not in response.cookies


def test_a_refusal_costs_an_earlier_guest_nothing(client):
    game = client.post("/api/games", {"game": "golf", "deal": 2}, JSON).json()
    assert client.post("/api/games", {"game": "spider"}, JSON).status_code == 400
    assert client.get(game["url"]).status_code == 200

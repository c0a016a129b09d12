import pytest

from tests.support.games import make_daily, make_player


@pytest.mark.django_db
def test_text_that_a_database_cannot_hold_brings_no_server_error(client):
    make_daily()
    client.force_login(make_player())
    client.raise_request_exception = False
    bad = []
    for p in [
        "/boards/golf/today/?q=%00",
        "/friends/?q=a%00",
        "/players/a%00/",
        "/accounts/report/a%00/",
        "/watch/friend/a%00/",
        "/api/challenges/a%00",
        "/api/races/a%00",
        "/api/dailies/a%00/2026-12-25",
        "/api/leaderboards/a%00/today",
        "/api/leaderboards/golf/9999-12-31",
        "/api/leaderboards/golf/0001-01-01",
        "/boards/golf/0001-01-01/",
        "/deal/golf-classic/?cards=%00",
        "/reminders/stop/%00/",
    ]:
        if client.get(p).status_code >= 500:
            bad.append(p)
    for p, b in [
        ("/api/games", {"challenge": "\0"}),
        ("/api/games", {"game": "\0"}),
        ("/api/games", {"game": "golf", "cards": "\0\ud800"}),
        ("/api/friends", {"player": "a\0"}),
        ("/api/friends", {"player": "\ud800"}),
        ("/api/games", {"challenge": "\ud800"}),
        ("/api/games", {"game": "\ud800"}),
    ]:
        if client.post(p, b, content_type="application/json").status_code >= 500:
            bad.append((p, b))
    assert not bad

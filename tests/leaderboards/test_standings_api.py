import pytest

from tests.support.boards import finish
from tests.support.games import make_player


@pytest.mark.parametrize(
    "address",
    [
        "/api/leaderboards/golf/today?limit=2",
        "/api/leaderboards/golf/today?limit=2&q=p",
        "/api/points/golf/week?limit=2",
        "/api/streaks/either?limit=2&order=longest",
    ],
)
def test_a_boards_pages_repeat_no_row_while_better_runs_come_in(client, db, clock, address):
    newcomers = [make_player(f"pro{number}") for number in range(3)]  # First among equals too.
    for number, total in enumerate((40, 41, 41, 41, 42)):
        finish(make_player(f"p{number}"), total=total)
    names = []
    while address:
        page = client.get(address).json()
        address, names = page["next"], names + [row["player"] for row in page["rows"]]
        finish(newcomers.pop(), total=35)
    assert names == ["p0", "p1", "p2", "p3", "p4"]


def test_points_streaks_and_a_profile_agree_with_what_was_played(client, ann, bob, clock):
    finish(ann, total=70)
    clock("2026-03-03 12:00")
    finish(ann, total=35)
    finish(bob, total=35)
    points = client.get("/api/points/golf/month").json()
    assert points["rows"] == [
        {"rank": 1, "player": "ann", "points": 150, "wins": 2},
        {"rank": 2, "player": "bob", "points": 100, "wins": 1},
    ]
    assert (points["period"], points["me"]) == ("2026-03", points["rows"][0])
    streaks = client.get("/api/streaks/golf?friends=true").json()
    assert streaks["rows"] == [{"rank": 1, "player": "ann", "streak": 2, "best_streak": 2}]

    client.logout()
    profile = client.get("/api/players/ANN").json()
    assert (profile["player"], profile["streak"], profile["bot"]) == ("ann", 2, False)
    assert [profile["streaks"][game]["streak"] for game in ("golf", "klondike")] == [2, 0]
    assert [(each["game"], each["wins"]) for each in profile["records"]] == [("golf", 2)]
    recent = [(each["day"], each["total"], each["par"]) for each in profile["recent"]]
    assert recent == [("2026-03-03", 35, 35), ("2026-03-02", 70, 35)]


@pytest.mark.parametrize(
    "path", ["points/chess/week", "points/golf/2026-13", "streaks/chess", "players/nobody"]
)
def test_what_does_not_exist_is_not_found(client, db, path):
    assert client.get(f"/api/{path}").json()["code"] == "not_found"

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import friends
from leaderboards import api
from leaderboards.boards import round_board
from leaderboards.views import listing
from tests.support.boards import begin, finish, places
from tests.support.games import make_daily, make_player

pytestmark = pytest.mark.django_db

DAY = "/boards/golf/today/"
PUBLIC_PAGES = [
    DAY,
    f"{DAY}?order=time&unaided=1",
    f"{DAY}?q=p",
    "/boards/golf/calendar/",
    "/boards/golf/points/week/",
    "/boards/golf/points/2026-03/",
    "/boards/golf/points/all-time/",
    "/boards/either/streaks/",
    "/boards/golf/streaks/?order=longest",
    "/friends/?q=p",
    "/players/ann/",
    "/api/leaderboards/golf/today",
]


@pytest.fixture
def field(ann, monkeypatch):
    """Three pages of two rows, with Ann on the last."""
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    finish(make_player("par"), total=35, ms=90_000)
    finish(make_player("hinted"), total=40, hints=1, ms=10_000)
    finish(make_player("hasty"), total=40, undos=1, ms=10_000)
    finish(make_player("gave-up"), won=False, total=9, ms=5_000)
    finish(ann, won=False, total=9, cards_left=9)


def shown(client, path):
    return places(client.get(path).context["listing"].rows)


def test_pages_carry_ties_across_and_keep_the_players_row_in_sight(client, field):
    assert shown(client, DAY) == [(1, "par"), (2, "hinted")]
    assert shown(client, f"{DAY}?page=2") == [(2, "hasty"), (4, "gave-up")]
    assert shown(client, f"{DAY}?page=me") == shown(client, f"{DAY}?page=99") == [(5, "ann")]
    page = client.get(DAY).text
    assert all(words in page for words in ("Top 100%", "Jump to me"))


def test_each_row_links_to_its_player_and_once_closed_to_its_replay(client, clock, ann):
    game = finish(make_player("Zoë"))
    assert 'href="/players/Zo%C3%AB/"' in client.get(DAY).text
    assert str(game.pk) not in client.get(DAY).text
    clock("2026-03-05 12:00")
    page = client.get("/boards/golf/2026-03-02/").text
    for route in ("coach:replay", "together:ghost"):
        assert f'href="{reverse(route, args=[game.pk])}"' in page


def test_filters_rank_only_the_runs_that_fit(client, field):
    assert shown(client, f"{DAY}?order=time") == [(1, "hasty"), (2, "par")]
    assert shown(client, f"{DAY}?unaided=1") == [(1, "par"), (2, "gave-up")]
    assert shown(client, f"{DAY}?who=friends") == [(1, "ann")]


def test_a_search_finds_names_with_their_true_ranks_and_stays_text(client, field):
    make_player("has-not-played")
    assert shown(client, f"{DAY}?q=HAS") == [(2, "hasty")]
    assert "<b>x" not in client.get(DAY, {"q": "<b>x\0"}).text


@pytest.fixture
def thirty_sams(ann):
    """Their ranks and names. Ann splits them, and the order is not that of their names."""
    for number in range(30):
        finish(make_player(f"sam{number:02}"), total=100 - 2 * number)
    finish(ann, total=61)
    return [(at + 1 + (at > 9), f"sam{29 - at:02}") for at in range(30)]


def test_a_search_with_many_matches_counts_them_all_and_pages_by_rank(client, thirty_sams):
    first = client.get(f"{DAY}?q=sam").text
    assert "30 names" in first
    assert 'href="?q=sam&amp;page=2"' in first
    assert shown(client, f"{DAY}?q=sam") + shown(client, f"{DAY}?q=sam&page=2") == thirty_sams
    assert shown(client, f"{DAY}?q=sam&page=9") == thirty_sams[25:]
    assert len(shown(client, "/boards/golf/points/week/?q=sam&page=2")) == 5
    assert not shown(client, f"{DAY}?q=sam&who=friends")


def test_the_api_pages_through_a_search(client, thirty_sams):
    first = client.get("/api/leaderboards/golf/today?q=SAM&limit=15").json()
    last = client.get(first["next"]).json()
    assert [(row["rank"], row["player"]) for row in first["rows"] + last["rows"]] == thirty_sams
    assert (last["matches"], last["players"], last["next"]) == (30, 31, None)


def test_the_chart_marks_par_and_the_player_beside_the_win_rate(client, ann, bob):
    finish(bob, total=35)
    finish(ann, total=500)
    finish(make_player(), won=False)
    context = client.get(DAY).context
    bars, marks = context["chart"]
    assert [bar for bar in bars if bar.value] == [("35–36", 1, False), ("65+", 1, True)]
    assert marks == [("Par 35", -0.5), ("You", len(bars) - 1)]
    assert context["distribution"].win_rate == 67


def test_the_api_pages_through_a_board_for_anyone(client, field):
    client.logout()
    address, rows = "/api/leaderboards/golf/today?limit=2", []
    while address:
        body = client.get(address).json()
        address, rows = body["next"], rows + body["rows"]
    assert [row["rank"] for row in rows] == [1, 2, 2, 4, 5]
    assert rows == [row.model_dump() for row in api.board_rows(round_board(make_daily()).rows())]
    assert (body["day"], body["par"], body["players"], body["me"]) == ("2026-03-02", 35, 5, None)


def test_a_day_to_come_tells_nothing_though_its_deal_is_ready(client, clock):
    clock("2026-03-09 12:00")
    make_daily()
    clock("2026-03-02 12:00")
    assert client.get("/api/leaderboards/golf/2026-03-09").status_code == 404
    assert client.get("/boards/golf/2026-03-09/").status_code == 404
    assert "2026-03-09" not in client.get("/boards/golf/calendar/").text


def test_bad_addresses_are_refused_and_never_crash(client, ann):
    statuses = {
        "/api/leaderboards/chess/today": 404,
        "/api/leaderboards/golf/2026-02-30": 400,
        "/api/leaderboards/golf/0001-01-01": 400,
        "/api/leaderboards/golf/9999-12-31": 404,
        "/api/leaderboards/golf/today?page=0": 400,
        "/api/leaderboards/golf/2020-01-01": 200,
        "/boards/golf/1000-01-01/": 200,
        f"{DAY}?page=-1": 400,
        f"{DAY}?order=score": 400,
        "/boards/golf/points/2026-W60/": 404,
        "/boards/golf/calendar/?month=all-time": 400,
        "/players/ann/?month=2999-12": 200,
        "/players/%00/": 404,
    }
    assert {path: client.get(path).status_code for path in statuses} == statuses


def test_a_visitor_can_browse_and_is_asked_to_sign_in_for_friends(client, field):
    client.logout()
    assert {client.get(path).status_code for path in PUBLIC_PAGES} == {200}
    assert client.get(f"{DAY}?who=friends").url.startswith("/accounts/login/")
    assert client.get("/api/friends").status_code == 401


def test_no_page_makes_more_queries_for_more_rows(client, clock, ann):
    def count_after_adding(players):
        for player in players:
            friends.befriend(ann, player)
            friends.ask(make_player(), ann)
            finish(player)
        finish(ann)
        counts = {}
        for path in (*PUBLIC_PAGES, f"{DAY}?who=friends", "/api/friends"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[path] = len(queries)
        return counts

    few = count_after_adding([make_player()])
    clock("2026-03-03 12:00")
    assert count_after_adding([make_player() for _ in range(6)]) == few


def test_a_profile_has_records_form_and_a_calendar(client, clock, ann):
    finish(ann, total=70, ms=50_000, undos=3)
    clock("2026-03-03 12:00")
    finish(ann, won=False)
    response = client.get("/players/ANN/")
    [golf] = response.context["records"]
    assert golf[:-1] == ("golf", "Golf", 2, 1, 0, 50, 35, 50_000)
    assert [point.value for point in golf.form] == [50, 0]
    assert all(words in response.text for words in ("Golf won in 70", "Golf resigned"))


def test_a_profile_charts_form_only_once_there_is_some(client, clock, ann):
    finish(ann)
    assert "Form:" not in client.get("/players/ANN/").text
    clock("2026-03-03 12:00")
    finish(ann, won=False)
    assert "Form:" in client.get("/players/ANN/").text


def test_the_friends_page_explains_its_columns_only_when_it_shows_them(client, ann, bob):
    client.force_login(ann)
    assert "Head to head" not in client.get("/friends/").text
    friends.befriend(ann, bob)
    assert "Head to head counts" in client.get("/friends/").text


def test_a_profile_for_friends_only_shows_a_stranger_nothing(client, ann, bob):
    bob.visibility = "friends"
    bob.save()
    finish(bob)
    hidden = client.get("/players/bob/")
    assert (hidden.status_code, "won in" in hidden.text) == (403, False)
    friends.befriend(ann, bob)
    assert "won in 35" in client.get("/players/bob/").text


def test_a_standing_is_only_for_the_owner_of_an_ended_run(client, ann, bob):
    assert client.get(f"/games/{finish(bob).pk}/standing/").status_code == 404
    assert client.get(f"/games/{begin(ann, 'klondike').pk}/standing/").status_code == 404
    context = client.get(f"/games/{finish(ann, total=40).pk}/standing/").context
    assert (context["rank"], context["players"], context["ms_to_next"]) == (2, 2, 12 * 3_600_000)


def test_a_boards_filters_are_folded_and_the_fold_names_those_in_use(client):
    def fold(query):
        page = client.get(f"/boards/klondike/today/{query}").text
        return page.partition('<details class="board-fold"')[2].partition("</summary>")[0]

    assert fold("").startswith(">")
    assert "badge" not in fold("")
    assert "By time" in fold("?order=time")
    assert "Unaided" in fold("?unaided=1")
    assert fold("?q=ann").startswith(" open>")

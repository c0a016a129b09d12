"""A club's own rules, and the club on the home page and the boards."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse

from games import starting
from tests.support.clubs import make_hole, put_result
from tests.support.games import make_daily, make_player, win
from tests.support.pages import queries, words
from together.clubs import days, membership, seasons
from together.clubs.schedule import Rules, Schedule
from together.models import Club

pytestmark = pytest.mark.django_db

MONDAY = date(2027, 3, 1)
OFFICE = {
    "name": "Accounts",
    "solitaire": ["golf", "klondike"],
    "weekdays": [0, 1, 2, 3, 4],
    "length": 10,
    "dropped": 2,
    "net": "on",
}


def on(step):
    return MONDAY + timedelta(days=step)


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC))


@pytest.fixture
def club(client, players):
    club = membership.found(players[0], "The Attic", "golf")
    membership.join(players[1], club.invite_key)
    client.force_login(players[0])
    return club


def test_an_office_founds_a_weekday_league_of_both_games(client, players):
    client.force_login(players[0])
    client.post("/clubs/new/", OFFICE)
    club = Club.objects.get()
    assert Schedule(club).rules_of(1) == Rules(("golf", "klondike"), (0, 1, 2, 3, 4), 10, 2, True)
    assert seasons.days_of(club, 2)[0] == on(14)
    assert [each.solitaire for each in days.results_on(club, on(4))] == ["golf", "klondike"]
    assert days.results_on(club, on(5)) == []
    page = words(client.get(f"/clubs/{club.pk}/seasons/"))
    assert "Monday to Friday 20 holes 2 holes dropped Handicaps 1–10 11–20" in page


def test_a_name_and_a_game_are_enough_and_a_club_with_no_stored_rules_has_the_same(client, players):
    client.force_login(players[0])
    client.post("/clubs/new/", {"name": "Home", "solitaire": "klondike"})
    club = Club.objects.get()
    chosen = Schedule(club)
    club.season_rules.all().delete()
    for schedule in (chosen, Schedule(club)):
        assert schedule.rules_of(2) == Rules(("klondike",))
        assert schedule.days_of(2) == [on(step) for step in range(9, 18)]


def test_a_change_waits_for_the_next_season_and_can_be_changed_again(client, club):
    path = f"/clubs/{club.pk}/settings/"
    page = words(client.post(path, OFFICE, follow=True))
    assert "These rules apply from season 2." in page
    assert "It begins on Wednesday 10 March." in page
    assert "Until then, the club plays by these: Golf Every day 9 holes" in page
    client.post(path, OFFICE | {"weekdays": [6]})
    assert Schedule(club).rules_of(1) == Rules(("golf",))
    assert seasons.days_of(club, 2)[:2] == [on(13), on(20)]
    assert seasons.season_on(club, on(12)) == 1


def test_a_season_that_has_begun_for_any_member_keeps_its_rules(clock, club, players):
    membership.join(make_player(time_zone="Pacific/Kiritimati"), club.invite_key)
    clock.shift(timedelta(days=8, hours=2))
    assert membership.change_rules(players[0], club, Rules(("klondike",))) == 3


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"weekdays": []}, "at least one day"),
        ({"solitaire": []}, "at least one of the games"),
        ({"length": 31}, "30"),
        ({"dropped": 20}, "has 20 holes, and at least one must count"),
        ({"name": "\u200d"}, "needs a letter"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_and_nothing_changes(client, club, change, said):
    assert said in words(client.post(f"/clubs/{club.pk}/settings/", OFFICE | change))
    assert Club.objects.get().name == "The Attic"
    assert club.season_rules.count() == 1


def test_only_the_owner_changes_the_rules(client, club, players):
    client.force_login(players[1])
    assert client.post(f"/clubs/{club.pk}/settings/", OFFICE).status_code == 403


def test_a_grandmother_beats_a_shark_on_handicap_with_her_worst_hole_dropped(client, clock):
    gran, shark = make_player("gran"), make_player("shark")
    club = membership.found(gran, "Home", "golf", Rules(("golf",), length=3, dropped=1, net=True))
    membership.join(shark, club.invite_key)
    for step, total in enumerate([64, 65, 70, 70, 70, 58, "resigned", 60], -5):
        daily = make_hole("golf", on(step), par=40, pro=44)
        put_result(gran, daily, total)
        put_result(shark, daily, 41)
    clock.shift(timedelta(days=2))
    client.force_login(gran)
    page = words(client.get(f"/clubs/{club.pk}/seasons/"))
    assert "1 gran handicap 20.5 +18 +45, Resigned, Dropped +20 −3 2 shark handicap 0.0" in page


def test_the_home_page_shows_today_in_ones_club(client, club, players):
    daily = make_hole("golf", MONDAY)
    put_result(players[1], daily, 43)
    put_result(players[2], daily, 41)
    page = words(client.get("/"))
    assert "The Attic Season 1, day 1 of 9 Today’s Golf 1 ben 43 +3 The scorecard" in page
    client.force_login(players[2])
    assert "Your club" not in words(client.get("/"))


def test_every_board_can_be_narrowed_to_ones_club_and_only_to_ones_own(client, club, players):
    for player in players[1:]:
        win(starting.start_daily(player, make_daily().solitaire))
    only = f"?who=club-{club.pk}"
    tabs = client.get(reverse("leaderboards:day", args=["golf", "today"])).context["tabs"]
    for tab in tabs:
        client.force_login(players[0])
        everyone, narrowed = client.get(tab.url), client.get(tab.url + only)
        assert only in everyone.text
        assert [row.name for row in narrowed.context["listing"].rows] == ["ben"]
        assert all(each.url.endswith(only) for each in narrowed.context["tabs"])
        client.force_login(players[2])
        assert "Attic" not in client.get(tab.url).text
        assert client.get(tab.url + only).status_code == 404


def test_an_office_sees_the_leaders_and_ones_own_line_in_no_more_queries(client, club, players):
    daily = make_hole("golf", MONDAY)
    put_result(players[0], daily, 79)
    paths = ["/", *(club.get_absolute_url() + each for each in ("", "seasons/", "members/"))]
    few = [queries(client, path) for path in paths[1:]]
    for at in range(60):
        club.members.add(colleague := make_player(f"colleague{at:02}"))
        put_result(colleague, daily, 40 + at // 2)
    assert [queries(client, path) for path in paths[1:]] == few
    for path in paths[:3]:
        page = words(client.get(path))
        assert "61 ada" in page
        assert "colleague59" not in page
    assert "colleague59" in words(client.get(paths[2] + "?page=3"))

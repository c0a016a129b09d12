from datetime import timedelta

import pytest

from accounts import friends
from leaderboards import tasks
from leaderboards.models import Result
from tests.support.boards import finish
from tests.support.games import make_daily, make_player
from tests.support.pages import words

pytestmark = pytest.mark.django_db


def ask(client, name):
    return client.post("/api/friends", {"player": name}, content_type="application/json")


def notices(player, kind):
    return [str(notice) for notice in player.notices.filter(kind=kind)]


def test_two_requests_that_cross_make_one_friendship(client, ann, bob):
    assert ask(client, "Bob").json()["relation"] == "asked"
    client.force_login(bob)
    assert ask(client, "ann").json()["relation"] == "friends"
    assert [row["player"] for row in client.get("/api/friends").json()["rows"]] == ["bob", "ann"]
    assert [ask(client, name).status_code for name in ("nobody", "bob")] == [404, 400]


def test_the_comparison_has_streaks_todays_play_and_the_record(client, clock, ann, bob):
    idle = make_player("abe")
    for friend in (bob, idle):
        friends.befriend(ann, friend)
    for own, theirs in ((35, 40), (35, 40), (40, 40), (50, 40)):
        clock.shift(timedelta(days=1))
        finish(ann, total=own)
        finish(bob, total=theirs)
    finish(bob, make_daily("klondike"))
    context = client.get("/friends/").context
    _, first, second = context["standings"]
    assert (first.player, first.shared, first.record) == (bob, 4, (2, 1, 1))
    assert [(game.streak.current, game.played_today) for game in first.games] == [
        (4, True),
        (1, True),
    ]
    assert (second.played_today, second.record, context["played"]) == (False, (0, 0, 0), 1)


def test_a_friend_is_nudged_once_on_each_of_their_own_dates(client, clock, ann):
    kiwi = make_player("kiwi", time_zone="Pacific/Auckland")
    friends.befriend(ann, kiwi)
    for moment, count in (("03-02 12:00", 1), ("03-03 10:59", 1), ("03-03 11:00", 2)):
        clock(f"2026-{moment}")
        page = client.post("/friends/kiwi/nudge/", follow=True)
        assert len(notices(kiwi, "nudge")) == count
        assert page.context["standings"][1].nudged


def test_neither_a_stranger_nor_a_friend_who_has_played_can_be_nudged(client, ann, bob):
    assert "Only a friend" in client.post("/friends/bob/nudge/", follow=True).text
    friends.befriend(ann, bob)
    finish(bob, won=False)
    assert "already played" in client.post("/friends/bob/nudge/", follow=True).text
    assert not notices(bob, "nudge")


def test_only_friends_who_were_passed_hear_of_it_and_only_once(ann, bob):
    tied, later, stranger = make_player(), make_player(), make_player()
    for friend in (bob, tied, later):
        friends.befriend(ann, friend)
    for player, total in ((bob, 50), (stranger, 50), (tied, 40), (ann, 40), (later, 60)):
        finish(player, total=total)
    tasks.follow_up_endings()
    Result.objects.update(announced=False)
    tasks.follow_up_endings()
    assert notices(bob, "overtaken") == ["ann overtook you in Golf for Monday."]
    assert not any(notices(player, "overtaken") for player in (ann, tied, later, stranger))


def test_the_headline_counts_each_friend_by_their_own_date_as_the_rows_do(client, clock, ann):
    zones = "Pacific/Auckland", "Pacific/Kiritimati", "Europe/Paris", "Pacific/Honolulu"
    kiwi, *others = (make_player(time_zone=zone) for zone in zones)
    for friend in (kiwi, *others):
        friends.befriend(ann, friend)
    for moment, players, played in (("09:00", [kiwi, others[2]], 2), ("12:00", others[:2], 2)):
        clock(f"2026-03-02 {moment}")
        for player in players:
            finish(player)
        page = client.get("/friends/")
        assert sum(row.played_today for row in page.context["standings"]) == played
        assert page.context["played"] == played
    finish(kiwi)
    finish(others[2])
    assert "4 of your 4 friends have played today." in words(client.get("/friends/"))


def test_a_search_for_players_says_when_there_are_more_than_it_shows(client, ann):
    for number in range(11):
        make_player(f"sam{number}")
    assert "More names begin with “sam”" in words(client.get("/friends/?q=sam"))
    assert "More names" not in words(client.get("/friends/?q=sam1"))


def test_a_friends_board_follows_each_friendship_and_result_at_once(client, ann, bob):
    def names():
        return [row.name for row in client.get(board).context["listing"].rows]

    board, cy = "/boards/golf/today/?who=friends", make_player("cy")
    finish(bob, total=40)
    finish(cy, total=45)
    assert names() == []
    friends.befriend(ann, bob)
    assert names() == ["bob"]
    finish(ann, total=50)
    assert names() == ["bob", "ann"]
    friends.remove(ann, bob)
    assert names() == ["ann"]
    client.force_login(cy)
    assert names() == ["cy"]


def test_a_friends_row_is_drawn_again_for_each_result_and_each_reader(client, ann, bob):
    cy = make_player("cy")
    for player in (ann, cy):
        friends.befriend(player, bob)
    finish(ann, total=35)
    assert "0–0 level" in words(client.get("/friends/"))
    finish(bob, total=40)
    assert "1–0 up" in words(client.get("/friends/"))
    client.force_login(cy)
    assert "1–0 up" not in words(client.get("/friends/"))

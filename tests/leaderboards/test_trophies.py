from datetime import date, timedelta

import pytest

from accounts import moderation
from leaderboards import periods, rebuilding, trophies, trophy_rules
from leaderboards.streak_rules import History
from tests.support.boards import begin, end, finish
from tests.support.games import make_player
from tests.support.pages import words

MARCH = date(2026, 3, 1)


def titles(player):
    return [trophy.title for trophy in trophies.shelf(player)]


@pytest.mark.parametrize(
    ("golf", "klondike", "medal"),
    [
        ("W" * 9 + "L", "W" * 9, None),
        ("W." * 5, ".W" * 5, "bronze"),
        ("W" * 19, "", "bronze"),
        ("", "W" * 20, "silver"),
        ("W" * 30 + "LW", "W" * 30, "silver"),
        ("W" * 31, "W" * 30, "gold"),
        ("W" * 31, "W" * 31, "perfect"),
    ],
)
def test_a_month_earns_its_medal_by_the_dates_won(golf, klondike, medal):
    games = [History(MARCH, golf), History(MARCH, klondike)]
    assert trophy_rules.month_won(periods.month_of(MARCH), games).medal == medal


def test_past_months_earn_theirs_whatever_their_length():
    games = [History(date(2026, 1, 22), "W" * 38), History(MARCH)]
    assert [won.medal for won in trophy_rules.months_won(games, MARCH)] == [None, "gold", "bronze"]


def test_a_medal_out_of_reach_is_not_held_out():
    won = trophy_rules.MonthWon(periods.month_of(MARCH), either=12, both=0)
    assert (won.next_medal(8), won.next_medal(7)) == (("silver", 8), None)


@pytest.mark.parametrize(
    ("marks", "reached"),
    [
        ("WWWWWWE", 7),
        ("WWW-WWWE", 7),
        ("WWW.WWWW", None),
        ("WWWWWWEF", None),
        ("WWWWWWEF.WWWWWWE", None),
        ("W" * 20 + "F" + "W" * 10, 30),
    ],
)
def test_a_milestone_is_new_only_once(marks, reached):
    last = MARCH + timedelta(days=len(marks) - 1)
    assert trophy_rules.milestone_on(last, History(MARCH, marks)) == reached


def test_a_trophy_is_awaited_celebrated_once_shelved_and_lost_to_a_strike(client, ann, clock):
    def celebrated(game):
        context = client.get(f"/games/{game.pk}/standing/").context
        return [trophy.title for trophy in context["new_trophies"]]

    games = []
    for day in range(2, 11):
        clock(f"2026-03-{day:02} 12:00")
        games.append(finish(ann))
    assert "9 days won in March Bronze is 1 day away." in words(client.get("/"))
    clock("2026-03-11 12:00")
    tenth, other = finish(ann), end(begin(ann, "klondike"))
    cheers = [celebrated(game) for game in (games[6], games[7], tenth, other)]
    assert cheers == [["7-day streak"], [], ["Bronze"], []]
    assert "7-day streak Milestone Bronze March 2026" in words(client.get("/players/ann/"))

    rebuilding.set_struck([games[4]], True)
    assert titles(ann) == []


def test_first_place_needs_a_closed_board_of_five_and_follows_bans(ann, bob, clock):
    finish(ann, total=36)
    finish(bob, total=40)
    rest = [finish(make_player(f"rival{number}"), total=50).player for number in range(4)]
    assert titles(ann) == []
    clock("2026-03-03 13:00")
    assert titles(ann) == ["Topped 1 daily board"]
    clock("2026-04-01 12:59")
    assert titles(ann) == ["Topped 1 weekly board", "Topped 1 daily board"]
    clock("2026-04-01 13:00")
    every = ["Topped 1 monthly board", "Topped 1 weekly board", "Topped 1 daily board"]
    assert (titles(ann), titles(bob)) == (every, [])
    moderation.ban(ann)
    assert titles(bob) == every
    moderation.ban(rest[0])
    assert titles(bob) == []

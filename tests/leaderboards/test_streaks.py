from datetime import date, timedelta

import pytest

from accounts import friends, zones
from games import ranked_runs
from leaderboards import boards, rebuilding, streaks, tasks
from leaderboards.streak_rules import History
from tests.support.boards import begin, end, finish, places
from tests.support.games import make_daily, make_player, play, win

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


def current(player, kind="either"):
    return streaks.streak_of(player, kind).current


def live(clock, player, days):
    """A letter a day: W wins, L resigns, and anything else stays away."""
    for letter in days:
        if letter in "WL":
            finish(player, won=letter == "W")
        clock.shift(DAY)


def test_wins_at_23_and_half_past_midnight_in_los_angeles_are_a_streak_of_two(clock):
    player = make_player(time_zone="America/Los_Angeles")
    clock("2026-03-02 23:00", player.time_zone)
    first = win(begin(player))
    clock("2026-03-03 00:30", player.time_zone)
    second = win(begin(player))
    assert [first.result.day, second.result.day] == [date(2026, 3, 2), date(2026, 3, 3)]
    assert current(player) == 2


@pytest.mark.parametrize("day", ["2026-03-08", "2026-11-01"])
def test_a_day_of_23_or_25_hours_has_one_daily_and_adds_one(clock, day):
    player = make_player(time_zone="America/New_York")
    clock(f"{date.fromisoformat(day) - DAY} 23:59", player.time_zone)
    end(begin(player))
    clock(f"{day} 00:00", player.time_zone)
    game = end(begin(player))
    clock(f"{day} 23:59", player.time_zone)
    assert begin(player) == game
    assert current(player) == 2


@pytest.mark.parametrize("zone", ["Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_board_and_the_streak_turn_at_the_players_own_midnight(clock, client, zone):
    player = make_player(time_zone=zone)
    client.force_login(player)
    end(begin(player))
    following = zones.today(player) + DAY
    clock(f"{following} 23:59:59", zone)
    assert client.get("/api/leaderboards/golf/today").json()["day"] == str(following)
    assert current(player) == 1
    clock.shift(1)
    assert client.get("/api/leaderboards/golf/today").json()["day"] == str(following + DAY)
    assert (current(player), streaks.streak_of(player).best) == (0, 1)


def test_a_run_begun_before_midnight_counts_for_that_date_and_saves_the_streak(clock, ann):
    live(clock, ann, "W")
    clock("2026-03-03 23:58")
    game = begin(ann)
    clock("2026-03-04 00:05")
    tasks.review_streaks()
    assert current(ann) == 1
    win(game)
    assert (game.result.day, current(ann)) == (date(2026, 3, 3), 2)
    assert places(boards.round_board(game.round).rows()) == [(1, "ann")]


@pytest.mark.parametrize(("won", "streak"), [(True, 3), (False, 1)])
def test_yesterdays_run_may_end_after_todays(clock, ann, won, streak):
    live(clock, ann, "W")
    late = begin(ann)
    clock("2026-03-04 09:00")
    end(begin(ann))
    end(late, won=won)
    assert (current(ann), streaks.streak_of(ann).best) == (streak, streak)


def test_after_three_days_switched_off_a_stale_run_is_resigned_and_saves_nothing(clock, ann):
    live(clock, ann, "W")
    game = play(begin(ann), ["d"])
    clock.shift(3 * DAY)
    assert current(ann) == 0
    ranked_runs.settle_closed()
    assert [row.entry.won for row in boards.round_board(game.round).rows()] == [False]
    assert boards.streak_board("either").size == 0


def test_a_date_skipped_by_flying_east_is_bridged_for_free(clock):
    player = make_player(time_zone="Pacific/Pago_Pago")
    end(begin(player))
    left_on = zones.today(player)
    zones.change_zone(player, "Pacific/Kiritimati")
    clock.shift(DAY)
    assert zones.today(player) == left_on + 2 * DAY
    assert current(player) == 1
    end(begin(player))
    assert (current(player), streaks.streak_of(player).marks) == (2, "W-W")


def test_flying_west_ranks_no_date_twice_and_brings_no_missed_date_back(clock):
    player = make_player(time_zone="Pacific/Kiritimati")
    end(begin(player))
    clock.shift(2 * DAY)
    game = end(begin(player))
    zones.change_zone(player, "Pacific/Pago_Pago")
    assert begin(player) == game
    for _ in range(4):
        clock.shift(DAY / 2)
        if not (game := begin(player)).ended:
            end(game)
    assert (current(player), streaks.streak_of(player).marks) == (2, "W.WW")


@pytest.mark.parametrize(
    ("days", "streak", "freezes", "marks"),
    [
        ("WWWWWW.W", 1, 0, "WWWWWW.W"),
        ("WWWWWWW", 7, 1, "WWWWWWE"),
        ("WWWWWWWLW", 8, 0, "WWWWWWEFW"),
        ("WWWWWWW..W", 1, 0, "WWWWWWEF.W"),
        ("W" * 21 + "..", 21, 0, "WWWWWWE" * 2 + "WWWWWWWFF"),
    ],
)
def test_every_seventh_win_earns_a_freeze_and_two_can_be_held(
    clock, ann, days, streak, freezes, marks
):
    live(clock, ann, days)
    found = streaks.streak_of(ann)
    assert (found.current, found.freezes, found.marks) == (streak, freezes, marks)


def test_a_freeze_is_shown_when_it_is_earned_and_told_once_when_it_is_used(clock, client, ann):
    live(clock, ann, "WWWWWW")
    assert b"earned a freeze" in client.get(f"/games/{finish(ann).pk}/standing/").content
    clock.shift(2 * DAY)
    tasks.review_streaks()
    tasks.review_streaks()
    assert [str(notice) for notice in ann.notices.all()] == [
        "A freeze kept your 7-day streak alive."
    ]
    assert b"A freeze saved it yesterday" in client.get("/boards/either/streaks/").content


def test_either_game_keeps_the_headline_going_and_each_game_has_its_own(clock, ann):
    live(clock, ann, "W")
    finish(ann, make_daily("klondike"))
    finish(ann, won=False)
    clock.shift(DAY)
    assert [current(ann, kind) for kind in ("either", "golf", "klondike")] == [2, 0, 1]


def test_a_lapsed_streak_leaves_the_current_board_and_stays_on_the_longest(clock, ann, bob):
    live(clock, ann, "WW")
    live(clock, bob, "W")
    tasks.review_streaks()
    assert places(boards.streak_board("golf").rows()) == [(1, "bob")]
    assert places(boards.streak_board("golf", longest=True).rows()) == [(1, "ann"), (2, "bob")]
    assert rebuilding.rebuild() == 0


def test_a_shared_streak_is_not_bridged_by_a_freeze(clock, client, ann, bob):
    friends.befriend(ann, bob)
    for letter in "WWWWWWW.WW":
        finish(ann)
        live(clock, bob, letter)
    finish(ann)
    rows = client.get("/api/friends").json()["rows"]
    assert [(row["player"], row["streak"], row["shared_streak"]) for row in rows] == [
        ("ann", 11, 0),
        ("bob", 9, 2),
    ]


@pytest.mark.parametrize(
    ("start", "span"), [(-9, "...."), (-2, "..WL"), (1, "LW.."), (3, "...."), (9, "....")]
)
def test_a_history_is_blank_beyond_its_ends(start, span):
    first = date(2026, 3, 2)
    assert History(first, "WLW").span(first + start * DAY, 4) == span

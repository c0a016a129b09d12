import json
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import friends, moderation
from accounts.models import Player
from games import log, starting
from games.models import Deal, Game, Round
from leaderboards import boards, rebuilding, streaks
from leaderboards.models import Result, Tally
from tests.support.boards import begin, end, finish, places
from tests.support.games import make_daily, make_deal, make_player, play, win

pytestmark = pytest.mark.django_db


def names_on_every_board():
    every = (
        boards.round_board(make_daily()),
        boards.points_board("golf", "all-time"),
        boards.streak_board("either"),
        boards.streak_board("golf", longest=True),
    )
    [same] = {tuple(name for _, name in places(board.rows())) for board in every}
    return list(same)


def test_a_played_daily_is_ranked_by_what_the_server_counted(client, ann):
    game = win(play(begin(ann), ["d", "undo"]))
    assert client.get("/api/leaderboards/golf/today").json()["me"] == {
        "rank": 1,
        "player": "ann",
        "won": True,
        "total": 38,
        "strokes": 36,
        "hints": 0,
        "undos": 1,
        "cards_left": 0,
        "ms": game.ms,
        "score": None,
        "points": 92,
    }


def test_the_writer_spends_eight_queries_on_a_result(ann, django_assert_num_queries):
    game = begin(ann)
    with django_assert_num_queries(1 + 8):  # The first saves the game.
        end(game)


def test_only_dailies_earn_points_and_streaks(ann):
    now = timezone.now()
    contest = Round.objects.create(
        deal=make_deal(), solitaire="golf", opens_at=now, closes_at=now + timedelta(days=7)
    )
    finish(ann, contest)
    win(starting.start_casual(ann, make_deal()))
    assert places(boards.round_board(contest).rows()) == [(1, "ann")]
    assert (Result.objects.count(), Tally.objects.count(), ann.streaks.count()) == (1, 0, 0)


def test_points_add_up_by_iso_week_by_month_and_for_all_time(clock, ann):
    for day, total in (("2026-12-31", 35), ("2027-01-01", 70), ("2027-01-04", 140)):
        clock(f"{day} 12:00")
        finish(ann, total=total)
    assert dict(ann.tallies.values_list("period", "points")) == {
        "2026-W53": 150,
        "2027-W01": 25,
        "2026-12": 100,
        "2027-01": 75,
        "all-time": 175,
    }


@pytest.mark.parametrize(
    ("take_off", "put_back"),
    [
        (moderation.ban, moderation.unban),
        (moderation.mark_as_bot, lambda player: moderation.mark_as_bot(player, False)),
    ],
)
def test_bots_and_banned_players_leave_every_board_and_can_return(ann, bob, take_off, put_back):
    finish(ann)
    finish(bob, total=40)
    take_off(ann)
    assert names_on_every_board() == ["bob"]
    put_back(ann)
    assert names_on_every_board() == ["ann", "bob"]


def test_a_bot_keeps_its_streak_and_is_told_why_it_has_no_rank(client, ann):
    moderation.mark_as_bot(ann)
    game = finish(ann)
    assert names_on_every_board() == []
    assert streaks.streak_of(ann).current == 1
    assert b"bots are not ranked" in client.get(f"/games/{game.pk}/standing/").content


def test_an_admin_strikes_a_result_and_a_rebuild_honours_it(client, ann, bob):
    finish(ann)
    finish(bob, total=40)
    client.force_login(make_player(is_staff=True, is_superuser=True))

    def choose(action):
        chosen = {"action": action, "_selected_action": [ann.results.get().pk]}
        assert client.post("/admin/leaderboards/result/", chosen, follow=True).status_code == 200

    choose("strike")
    Result.objects.all().delete()
    rebuilding.rebuild()
    assert names_on_every_board() == ["bob"]
    choose("restore")
    assert names_on_every_board() == ["ann", "bob"]


def test_deleting_an_account_closes_up_the_boards_and_the_friends(client, ann, bob):
    friends.befriend(ann, bob)
    finish(bob)
    finish(ann, total=40)
    bob.delete()
    assert names_on_every_board() == ["ann"]
    assert client.get("/api/leaderboards/golf/today").json()["me"]["rank"] == 1
    assert len(client.get("/api/friends").json()["rows"]) == 1
    assert rebuilding.rebuild() == 0


def test_the_rebuild_command_mends_what_is_wrong_and_says_how_much(ann):
    finish(ann)
    Result.objects.update(by_total=None)
    ann.tallies.filter(period="all-time").update(points=1)
    said = StringIO()
    call_command("rebuild", stdout=said)
    call_command("rebuild", stdout=said)
    assert said.getvalue() == "Rows mended: 2.\nEverything was already right.\n"
    assert names_on_every_board() == ["ann"]


def test_the_export_holds_results_points_and_streaks(client, ann):
    finish(ann, total=70)
    table = client.get("/accounts/export/results.csv").getvalue().decode("utf-8-sig")
    assert table.splitlines()[1] == "2026-03-02,golf,35,True,70,70,0,0,0,60000,,50,False"
    data = json.loads(client.get("/accounts/export.json").getvalue())
    assert [data["results"][0]["points"], data["points"][0]["points"]] == [50, 50]
    assert data["streaks"]["either"]["current"] == 1


def test_demo_players_need_no_line_that_was_found_with_every_card_known(clock):
    for solitaire in ("golf", "klondike"):
        make_daily(solitaire)
    Deal.objects.update(line="")
    call_command("demo", players=4, days=1, stdout=StringIO())
    assert Result.objects.filter(won=True).exists()


def test_the_demo_plays_real_games_and_keeps_out_of_a_database_in_use(clock):
    for day in (date(2026, 3, 1), date(2026, 3, 2)):
        make_daily("golf", day), make_daily("klondike", day)
    call_command("demo", players=3, days=2, stdout=StringIO())
    assert all(player.username.startswith("demo-") for player in Player.objects.all())
    assert Result.objects.count() == Game.objects.count() >= 4
    assert all(log.replay(game).outcome() == game.result.outcome for game in Game.objects.all())
    with pytest.raises(CommandError, match="already has players"):
        call_command("demo")

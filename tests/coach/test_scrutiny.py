"""Runs that knew too much are flagged in the background, and struck only by an admin."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import moderation
from coach import tasks
from coach.models import Flag, Scrutiny
from engine import Run
from games.models import Deal
from leaderboards.models import Result
from tests.support.coaching import WIN, WINNING_MOVES, coached_daily, daily_run
from tests.support.games import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def play_days():
    """Plays the coached deal's win as a daily on successive days."""
    with time_machine.travel(timezone.now().replace(hour=12)) as clock:

        def play(players, days=1, par_line=WIN):
            games = []
            for _ in range(days):
                clock.shift(timedelta(days=1))
                Deal.objects.filter(pk=coached_daily().deal_id).update(line=par_line)
                for player in players:
                    games.append(daily_run(player, WINNING_MOVES))
                    clock.shift(timedelta(minutes=2))
            return games

        yield play


def look():
    tasks.queue_scrutiny()
    while Scrutiny.objects.exclude(due_at=None).exists():
        tasks.work()


def test_a_copier_of_the_par_line_is_flagged_later_and_struck_in_one_step(
    play_days, admin_user, client
):
    copier = make_player()
    games = play_days([copier], days=5)
    assert not Flag.objects.exists()
    look()
    flag = Flag.objects.earliest("created_at")
    assert len(flag.runs) > 1
    assert set(flag.runs) <= set(games)
    assert not Result.objects.filter(struck=True).exists()
    client.force_login(admin_user)
    for page in ("/admin/coach/flag/", f"/admin/coach/flag/{flag.pk}/change/"):
        text = client.get(page).text
        assert f"Followed the par line at {flag.case.trials.count} of " in text
        assert all(f"/games/{run.pk}/replay/" in text for run in flag.runs)
    client.post("/admin/coach/flag/", {"action": "strike", "_selected_action": flag.pk})
    assert {each.game for each in Result.objects.filter(struck=True)} == set(flag.runs)
    client.force_login(copier)
    assert b"Followed the par line" in client.get("/accounts/export.json").getvalue()


def test_runs_that_were_let_stand_are_not_held_against_the_player_again(play_days):
    player = make_player()
    while not Flag.objects.update(handled=True):
        assert player.games.count() < 7
        play_days([player])
        look()
    play_days([player])
    look()
    assert Flag.objects.get().handled


def test_a_line_that_was_paid_for_hint_by_hint_is_no_evidence(play_days):
    for game in play_days([make_player()], days=5):
        run = Run(game.deal.rules, game.deal.deck)
        for version, move in enumerate(game.deal.par_line):
            game.given_hints.create(version=version, position=run.position.key)
            run.play(move)
    look()
    assert (Scrutiny.objects.count(), Flag.objects.count()) == (5, 0)


def test_whoever_repeats_the_leaders_run_is_flagged_and_the_leader_is_not(play_days):
    leader, copier = make_player(), make_player()
    play_days([leader, copier], days=5, par_line="")
    look()
    assert {(flag.game.player, flag.case.sign) for flag in Flag.objects.all()} == {
        (copier, "best_run")
    }


def test_bots_are_not_looked_at_and_old_findings_are_not_kept(play_days):
    bot, person = make_player(), make_player()
    moderation.mark_as_bot(bot)
    play_days([bot, person])
    look()
    assert Scrutiny.objects.get().game.player == person
    with time_machine.travel(timezone.now() + timedelta(days=100)):
        tasks.tidy_up()
    assert not Scrutiny.objects.exists()

import pytest
from django.conf import settings

from accounts import friends
from coach.models import Flag
from engine import Status
from games import ranked_runs
from games.models import Game
from leaderboards import tasks
from leaderboards.models import Result
from tests.support.games import make_daily, make_player, win
from tests.support.together import make_challenge
from together import challenges

pytestmark = pytest.mark.django_db

LATER_STEPS = [*settings.ENDING_AFTER_COMMIT, *settings.ENDING_IN_BACKGROUND]
TOO_FAST = 40


def fail(*arguments, **options):
    raise RuntimeError("This step is broken.")


@pytest.fixture
def host():
    return make_player()


@pytest.fixture
def run(host):
    return challenges.enter(make_player(), make_challenge(host))


def test_an_error_in_the_pace_check_does_not_undo_the_winning_move(
    run, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    monkeypatch.setattr(Flag.objects, "get_or_create", fail)
    with django_capture_on_commit_callbacks(execute=True):
        win(run, TOO_FAST)
    assert Game.objects.get(pk=run.pk).status == Status.WON
    assert Result.objects.get().won
    assert "This step is broken." in caplog.text


@pytest.mark.parametrize("broken", LATER_STEPS)
def test_a_step_that_fails_stops_no_other_and_is_tried_until_it_succeeds(
    run, broken, monkeypatch, django_capture_on_commit_callbacks
):
    taken = []
    for step in LATER_STEPS:
        monkeypatch.setattr(step, lambda game, step=step: taken.append(step))
    with monkeypatch.context() as patch:
        patch.setattr(broken, fail)
        with django_capture_on_commit_callbacks(execute=True):
            win(run)
        assert taken == [step for step in settings.ENDING_AFTER_COMMIT if step != broken]
        tasks.follow_up_endings()
        assert set(taken) == set(LATER_STEPS) - {broken}
    taken.clear()
    tasks.follow_up_endings()
    tasks.follow_up_endings()
    assert taken == LATER_STEPS


def test_steps_lost_with_their_process_are_found_in_the_database(run, host):
    winner, daily = run.player, make_daily()
    friends.befriend(host, winner)
    win(ranked_runs.enter(host, daily), 5000)
    # In a test's transaction nothing runs after the commit, as if the process had died there.
    fast = {win(run, TOO_FAST), win(ranked_runs.enter(winner, daily), TOO_FAST)}
    told = host.notices.filter(kind__in=["challenge_run", "overtaken"])
    assert (told.count(), Flag.objects.count()) == (0, 0)
    tasks.follow_up_endings()
    assert told.count() == 2
    assert {flag.game for flag in Flag.objects.all()} == fast


def test_a_game_never_ends_without_its_result(run, monkeypatch):
    monkeypatch.setattr("leaderboards.results.record", fail)
    with pytest.raises(RuntimeError):
        win(run)
    assert Game.objects.get(pk=run.pk).status == Status.PLAYING

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from accounts import zones
from common.errors import FinishedError
from config.celery import app
from games import dailies, ranked_runs, tasks
from games.models import Game
from games.starting import start_casual
from leaderboards import streaks
from leaderboards.models import Result, Tally
from operations.processes import workers
from tests.support.games import make_daily, make_player, play, win

pytestmark = pytest.mark.django_db

NOW = datetime(2027, 1, 8, 14, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def set_clock(time_machine):
    """Set the clock so many days from now, and do what the schedule then does."""

    def to(days):
        time_machine.move_to(NOW + days * DAY, tick=False)
        tasks.close_rounds()
        streaks.review_due()

    to(0)
    return to


def test_a_daily_that_was_published_early_is_withdrawn(set_clock):
    published = make_daily(day=NOW.date() + 2 * DAY)
    set_clock(40)
    set_clock(0)
    assert dailies.find_daily("golf", published.day) is None
    assert ("golf", published.day) in dailies.missing_dailies(dailies.days_to_keep_ready())


def test_a_day_closed_early_keeps_its_results_and_streaks_and_closes_again(set_clock):
    daily, winner, studious = make_daily(), make_player(), make_player()
    win(ranked_runs.enter(winner, daily))
    set_clock(40)
    assert streaks.streak_of(winner).current == 0
    start_casual(studious, daily.deal)
    set_clock(0)
    assert streaks.streak_of(winner).current == 1
    with pytest.raises(FinishedError, match="from the archive"):
        ranked_runs.enter(studious, daily)
    left_open = play(ranked_runs.enter(make_player(), daily), ["d"])
    set_clock(2)
    assert Game.objects.get(pk=left_open.pk).ended
    assert daily.results.count() == 2


def test_a_clock_that_is_slow_takes_no_run_away(set_clock):
    daily = make_daily()
    run = win(ranked_runs.enter(make_player(), daily))
    for days in (2, -3, -9000, 2):
        set_clock(days)
    daily.refresh_from_db()
    assert (daily.settled, daily.results.get().game) == (True, run)


def test_the_operator_takes_back_runs_and_zone_changes_dated_in_the_future(set_clock):
    player = make_player()
    set_clock(40)
    seen = make_daily()
    run = win(ranked_runs.enter(player, seen))
    zones.change_zone(player, "Asia/Kolkata")
    set_clock(0)
    call_command("mend_clock")
    run.refresh_from_db()
    assert (run.mode, run.status, run.created_at) == ("casual", "won", NOW)
    assert dailies.find_daily("golf", seen.day) is None
    assert not Result.objects.exists()
    assert not Tally.objects.exists()
    assert zones.current_zone(run.player, NOW + DAY).key == "Asia/Kolkata"


def test_the_schedule_goes_on_at_once_when_the_clock_is_set_back(time_machine):
    sent = []

    class Recording(workers.SteadyScheduler):
        producer = None

        def apply_entry(self, entry, producer=None):
            sent.append(entry.task)

    scheduler = Recording(app)
    for days in (40, 0):
        time_machine.move_to(NOW + days * DAY, tick=False)
        while not scheduler.tick():
            pass
    assert sent.count("games.tasks.close_rounds") == 2

"""Each finds what is due in the database, so a lost one is redone and a doubled one is harmless."""

from celery import shared_task

from leaderboards import reminders, results, streaks
from leaderboards.index import upkeep


@shared_task(name="leaderboards.tasks.announce_overtaking")  # The name that queued messages hold.
def follow_up_endings() -> None:
    results.follow_up()


@shared_task
def review_streaks() -> None:
    streaks.review_due()


@shared_task
def send_reminders() -> None:
    reminders.send_due()


@shared_task
def send_pushes() -> None:
    reminders.deliver_pushes()


@shared_task
def keep_rank_index() -> None:
    upkeep.keep_up()

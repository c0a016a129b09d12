"""Each finds what is due in the database, so a lost one is redone and a doubled one is harmless."""

from celery import shared_task

from leaderboards import nudges, reminders, streaks
from leaderboards.index import upkeep


@shared_task
def announce_overtaking() -> None:
    nudges.announce_overtaking()


@shared_task
def review_streaks() -> None:
    streaks.review_due()


@shared_task
def send_reminders() -> None:
    reminders.send_due()


@shared_task
def keep_rank_index() -> None:
    upkeep.keep_up()

import time

from celery import shared_task

from coach import day_study, reviews, scrutiny
from coach.audit import downloads

_SHIFT_SECONDS = 10  # Short, as a worker has no pulse while it is at a task.


@shared_task
def work() -> None:
    """Take turns at whatever is due. Beat runs this too, which finds what a dead worker held."""
    ends = time.monotonic() + _SHIFT_SECONDS
    while reviews.take_a_turn() or day_study.take_a_turn() or scrutiny.take_a_turn():
        if time.monotonic() > ends:
            work.delay()
            return


@shared_task
def publish_closed_days() -> None:
    downloads.keep_recent_days_ready()


@shared_task
def queue_scrutiny() -> None:
    scrutiny.queue_new_runs()


@shared_task
def tidy_up() -> None:
    scrutiny.delete_old()

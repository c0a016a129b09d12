"""Each post goes at most once: it is written off before it is sent, and is owed again only if the
service cannot have taken it. None of the three offers a way to recognise a repeat."""

import logging
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from common import outbound
from together.clubs.posts import schedule, services, wording
from together.clubs.posts.models import Failure, Webhook

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 8
_FIRST_WAIT = timedelta(minutes=1)
_SECONDS_A_ROUND = 3  # Mail waits behind a round, and a round for no longer than its last post.


def send_due() -> None:
    stop_at = time.monotonic() + _SECONDS_A_ROUND
    queue = Webhook.objects.select_related("club").order_by("due_at")
    while time.monotonic() < stop_at and (due := queue.filter(due_at__lte=timezone.now()).first()):
        _take_turn(due)


def send_test(webhook: Webhook) -> Failure | None:
    failure, _ = _deliver(webhook, wording.test_post(webhook))
    if failure is None:  # It is not gone after all.
        stopped = _unchanged(webhook).filter(due_at=None)
        stopped.update(due_at=schedule.next_moment(webhook, timezone.now()))
    return failure


def _unchanged(webhook: Webhook) -> QuerySet[Webhook]:
    """What one address answered says nothing of another that the owner has given meanwhile."""
    return Webhook.objects.filter(pk=webhook.pk, address=webhook.address)


def _take_turn(webhook: Webhook) -> None:
    now = timezone.now()
    day, next_moment = schedule.day_to_tell(webhook, now), schedule.next_moment(webhook, now)
    is_news = webhook.told_day is None or webhook.told_day < day
    closed = range(webhook.told_season + 1, webhook.club.season)
    row = _unchanged(webhook)
    if not row.filter(due_at=webhook.due_at).update(
        due_at=next_moment,
        attempts=0,
        told_day=day if is_news else webhook.told_day,
        told_season=webhook.club.season - 1,
    ):
        return  # Another worker has it.
    post = wording.results_post(webhook, day if is_news else None, closed)
    if post is None:
        return
    failure, asked = _deliver(webhook, post)
    if failure in (None, Failure.SILENT):
        return
    # The next post makes up for a day by telling its own, but a winner is owed until told.
    row.update(told_day=webhook.told_day, told_season=webhook.told_season)
    if failure in (Failure.BUSY, Failure.UNREACHABLE):
        attempts, waiting = webhook.attempts + 1, row.filter(due_at=next_moment)
        if attempts < MOST_ATTEMPTS:
            wait = max(asked, _FIRST_WAIT * 2**webhook.attempts)
            waiting.update(due_at=timezone.now() + wait, attempts=attempts)


@sensitive_variables()
def _deliver(webhook: Webhook, post: services.Post) -> tuple[Failure | None, timedelta]:
    """Notes the outcome for the owner. Returns it, with the wait that the service asked for."""
    failure: Failure | None
    try:
        answer = services.send(webhook.address, post)
        failure = _failure_in(answer)
    except outbound.UnlistedHostError:
        answer, failure = outbound.Answer(None), Failure.UNLISTED
    row = _unchanged(webhook)
    if failure is None:
        row.update(delivered_at=timezone.now())
    else:
        origin = outbound.origin_of(webhook.address)
        logger.warning("A club's post to %s failed: %s (%s).", origin, failure, answer.status)
        row.update(failed_at=timezone.now(), failure=failure, failure_status=answer.status)
    if failure == Failure.GONE:  # Discord restricts a sender that keeps trying.
        row.update(due_at=None)
    return failure, timedelta(seconds=answer.retry_after)


def _failure_in(answer: outbound.Answer) -> Failure | None:
    if answer.status is None:
        return Failure.SILENT if answer.sent else Failure.UNREACHABLE
    if answer.asks_to_wait:
        return Failure.BUSY
    if answer.is_gone:
        return Failure.GONE
    return None if 200 <= answer.status < 300 else Failure.REFUSED

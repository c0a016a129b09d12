"""Pushes wait in the database until the `mail` queue's worker hands them to their services."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from common import outbound
from leaderboards.models import Device, Push
from leaderboards.push import services

logger = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(minutes=30)
_CLAIMED_FOR = timedelta(minutes=3)
_REFUSED, _REFUSAL_SECONDS = "push_refused", 24 * 3600
_SECONDS_A_ROUND = 3  # Mail waits behind a round, and a round for no longer than its last push.


def post(device: Device, topic: str, message: dict[str, str], until: datetime) -> None:
    Push.objects.filter(device=device).delete()
    Push.objects.create(device=device, topic=topic, message=message, expires_at=until)


def withdraw(player_id: int, topic: str) -> None:
    Push.objects.filter(device__player=player_id, topic=topic).delete()


def awaiting(topic: str) -> QuerySet[Player]:
    return Player.objects.filter(devices__push__topic=topic).distinct()


def refused_lately() -> str:
    """The service that last turned a push down for good, within a day."""
    return str(cache.get(_REFUSED, ""))


def send_due() -> Iterator[Device]:
    """Yields each device that turns out to be dead, for the caller to drop."""
    if (expired := Push.objects.filter(expires_at__lte=timezone.now())).exists():
        expired.delete()  # Asked first, as even an empty DELETE takes SQLite's one write lock.
    stop_at = time.monotonic() + _SECONDS_A_ROUND
    queue = Push.objects.select_related("device").order_by("due_at")
    while time.monotonic() < stop_at and (push := _due(queue).first()):
        # Of two workers, only one can move the row on. If that one dies, it falls due again.
        claimed = _due(Push.objects.filter(pk=push.pk)).update(due_at=timezone.now() + _CLAIMED_FOR)
        if claimed and _finds_it_dead(push):
            yield push.device


def _due(pushes: QuerySet[Push]) -> QuerySet[Push]:
    return pushes.filter(due_at__lte=timezone.now())


def _finds_it_dead(push: Push) -> bool:
    seconds_left = max(0, int((push.expires_at - timezone.now()).total_seconds()))
    service = outbound.origin_of(push.device.endpoint)
    try:
        answer = services.post(push.device, push.message, seconds_left)
    except outbound.UnlistedHostError:  # The operator has taken it off the list.
        return True
    if answer.is_gone:
        return True
    if answer.status is None or answer.asks_to_wait:
        logger.warning(
            "%s answered %s, and will be tried again.", service, answer.status or "nothing"
        )
        _put_off(push, service, timedelta(seconds=answer.retry_after))
        return False
    if answer.status >= 300:
        logger.warning("%s answered %s, so a push is given up.", service, answer.status)
        cache.set(_REFUSED, service, _REFUSAL_SECONDS)
    push.delete()
    return False


def _put_off(push: Push, service: str, asked: timedelta) -> None:
    """With all that wait for the same service, so that its silence is sat through only once."""
    wait = max(asked, min(_FIRST_WAIT * 2 ** min(push.attempts, 10), _LONGEST_WAIT))
    waiting = Push.objects.filter(device__endpoint__startswith=f"{service}/")
    again = timezone.now() + wait
    waiting.filter(due_at__lt=again).update(due_at=again)
    # This one goes to the back, in case the trouble is its own.
    waiting.filter(pk=push.pk).update(attempts=F("attempts") + 1, due_at=again + _FIRST_WAIT)

"""Making each recent daily's copy, and keeping it level with SQL."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Round
from leaderboards.index import store
from leaderboards.index.members import KEY_COLUMNS, members_of
from leaderboards.index.outbox import first_indexed_day
from leaderboards.models import IndexChange, RankIndex, Result

CHANGES_TOGETHER = 2_000
_BUILD_GIVEN_UP_AFTER = timedelta(minutes=3)


def keep_up() -> None:
    """Harmless to run twice at once. Whatever Redis refuses now is tried again next time."""
    if not settings.REDIS_URL:
        return
    first = first_indexed_day()
    for index in RankIndex.objects.filter(round__day__lt=first):
        _drop(index)
    IndexChange.objects.filter(round__day__lt=first).delete()
    recent = Round.objects.filter(day__gte=first, opens_at__lte=timezone.now()).order_by("-day")
    for round_id in recent.values_list("pk", flat=True):
        with suppress(store.UnusableError):
            _keep_up(round_id)


@transaction.atomic
def catch_up(round_id: int) -> tuple[RankIndex, bool]:
    """Give Redis the oldest waiting changes. Answers the index, and whether that was all of them.

    The lock keeps changes in order. If this fails after Redis has them they are given again, which
    does no harm.
    """
    index = RankIndex.objects.select_for_update().filter(round=round_id, version__gt=0).first()
    if index is None:
        raise store.UnusableError
    waiting = IndexChange.objects.filter(round=round_id).order_by("pk")
    changes = list(waiting.values_list("pk", "member", "present")[:CHANGES_TOGETHER])
    if changes:
        index.version = store.change(index, ((bytes(each[1]), each[2]) for each in changes))
        index.save(update_fields=["version"])
        waiting.filter(pk__in=[each[0] for each in changes]).delete()
    return index, len(changes) < CHANGES_TOGETHER


def _keep_up(round_id: int) -> None:
    index = RankIndex.objects.filter(round=round_id).first()
    if index and not index.version and timezone.now() < index.begun_at + _BUILD_GIVEN_UP_AFTER:
        return
    if not (index and _is_whole(index)):
        if index:
            _drop(index)
        _build(round_id)
    while IndexChange.objects.filter(round=round_id).exists() and not catch_up(round_id)[1]:
        pass


def _is_whole(index: RankIndex) -> bool:
    try:
        store.count(index, b"", [])
    except store.DamagedError:
        return False
    return index.version > 0


def _drop(index: RankIndex) -> None:
    RankIndex.objects.filter(round=index.round_id, copy=index.copy).delete()
    with suppress(store.UnusableError):
        store.discard(index)


def _build(round_id: int) -> None:
    """Takes no lock: changes made meanwhile stay in the outbox until the copy has a version."""
    defaults = {"copy": secrets.token_hex(8)}
    index, claimed = RankIndex.objects.get_or_create(round_id=round_id, defaults=defaults)
    if not claimed:
        return
    ranked = Result.objects.filter(round=round_id, by_total__isnull=False)
    rows = ranked.values_list("player_id", "unaided", *KEY_COLUMNS).iterator(chunk_size=10_000)
    try:
        store.load(index, (member for row in rows for member in members_of(*row)))
    except store.UnusableError:
        _drop(index)
        raise
    if not RankIndex.objects.filter(round=round_id, copy=index.copy).update(version=1):
        store.discard(index)

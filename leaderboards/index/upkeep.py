"""Making each set's copy, and keeping it level with SQL."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from leaderboards.index import sets, store
from leaderboards.models import IndexChange, RankIndex

CHANGES_TOGETHER = 2_000
_BUILD_GIVEN_UP_AFTER = timedelta(minutes=3)


def keep_up() -> None:
    """Harmless to run twice at once. Whatever Redis refuses now is tried again next time."""
    if not settings.REDIS_URL:
        return
    for index in RankIndex.objects.all():
        if not sets.is_kept(index.name):
            _drop(index)
    waiting = IndexChange.objects.values_list("name", flat=True).distinct()
    IndexChange.objects.filter(name__in=[old for old in waiting if not sets.is_kept(old)]).delete()
    for name in sets.kept_now():
        with suppress(store.UnusableError):
            _keep_up(name)


@transaction.atomic
def catch_up(name: str) -> tuple[RankIndex, bool]:
    """Give Redis the oldest waiting changes. Answers the index, and whether that was all of them.

    The lock keeps changes in order. If this fails after Redis has them they are given again, which
    does no harm.
    """
    index = RankIndex.objects.select_for_update().filter(name=name, version__gt=0).first()
    if index is None:
        raise store.UnusableError
    waiting = IndexChange.objects.filter(name=name).order_by("pk")
    changes = list(waiting.values_list("pk", "member", "present")[:CHANGES_TOGETHER])
    if changes:
        index.version = store.change(index, ((bytes(each[1]), each[2]) for each in changes))
        index.save(update_fields=["version"])
        waiting.filter(pk__in=[each[0] for each in changes]).delete()
    return index, len(changes) < CHANGES_TOGETHER


def _keep_up(name: str) -> None:
    index = RankIndex.objects.filter(name=name).first()
    if index and not index.version and timezone.now() < index.begun_at + _BUILD_GIVEN_UP_AFTER:
        return
    if not (index and _is_whole(index)):
        if index:
            _drop(index)
        _build(name)
    while IndexChange.objects.filter(name=name).exists() and not catch_up(name)[1]:
        pass


def _is_whole(index: RankIndex) -> bool:
    try:
        store.count(index, b"", [])
    except store.DamagedError:
        return False
    return index.version > 0


def _drop(index: RankIndex) -> None:
    RankIndex.objects.filter(name=index.name, copy=index.copy).delete()
    with suppress(store.UnusableError):
        store.discard(index)


def _build(name: str) -> None:
    """Takes no lock: changes made meanwhile stay in the outbox until the copy has a version."""
    defaults = {"copy": secrets.token_hex(8)}
    index, claimed = RankIndex.objects.get_or_create(name=name, defaults=defaults)
    if not claimed:
        return
    try:
        store.load(index, sets.members_in_sql(name))
    except store.UnusableError:
        _drop(index)
        raise
    if not RankIndex.objects.filter(name=name, copy=index.copy).update(version=1):
        store.discard(index)

"""Changes wait in SQL until Redis has them, so none can be missed."""

from datetime import date, timedelta

from django.conf import settings
from django.utils import timezone

from leaderboards.index.members import KEY_COLUMNS, members_of
from leaderboards.models import IndexChange, RankIndex, Result

DAYS_KEPT = 3


def first_indexed_day() -> date:
    return timezone.now().date() - timedelta(days=DAYS_KEPT)


def note(result: Result, *, present: bool) -> None:
    # A day of grace, in case the clocks of two machines disagree about the date.
    if result.day is None or result.day < first_indexed_day() - timedelta(days=1):
        return
    if not settings.REDIS_URL:
        # In case another process, or a later run, has Redis after all.
        RankIndex.objects.filter(round=result.round_id).delete()
        return
    keys = (getattr(result, column) for column in KEY_COLUMNS)
    IndexChange.objects.bulk_create(
        IndexChange(round_id=result.round_id, member=member, present=present)
        for member in members_of(result.player_id, result.unaided, *keys)
    )

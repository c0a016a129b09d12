"""Changes wait in SQL until Redis has them, so none can be missed."""

from collections.abc import Iterable

from django.conf import settings

from leaderboards.index import sets
from leaderboards.index.members import KEY_COLUMNS, POINTS, member, members_of
from leaderboards.models import IndexChange, RankIndex, Result, Tally


def of_result(result: Result, *, present: bool) -> list[IndexChange]:
    if result.day is None:
        return []
    name = sets.name_of(result.solitaire, result.day)
    keys = (getattr(result, column) for column in KEY_COLUMNS)
    members = members_of(result.player_id, result.unaided, *keys)
    return [IndexChange(name=name, member=each, present=present) for each in members]


def of_tallies(tallies: Iterable[Tally], *, present: bool) -> list[IndexChange]:
    return [
        IndexChange(
            name=sets.name_of(tally.solitaire, tally.period),
            member=member(POINTS, tally.by_points, tally.player_id),
            present=present,
        )
        for tally in tallies
        if tally.by_points is not None
    ]


def note(changes: Iterable[IndexChange]) -> None:
    # A day of grace, in case the clocks of two machines disagree about the date.
    wanted = [change for change in changes if sets.is_kept(change.name, days_of_grace=1)]
    if settings.REDIS_URL:
        IndexChange.objects.bulk_create(wanted)
    elif wanted:  # In case another process, or a later run, has Redis after all.
        RankIndex.objects.filter(name__in={change.name for change in wanted}).delete()

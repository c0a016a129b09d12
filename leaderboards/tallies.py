"""Points, added up by week, by month and for all time."""

from leaderboards import periods
from leaderboards.index import outbox
from leaderboards.models import IndexChange, Result, Tally

COUNTED_FIELDS = ("points", "wins", "by_points")

Tallies = dict[tuple[str, str], Tally]  # One player's, by solitaire and period.


def enter(tallies: Tallies, result: Result) -> None:
    """Add a daily's result to its player's tallies, in memory."""
    if not (result.day and result.points):
        return
    for period in periods.names_for(result.day):
        key = result.solitaire, period
        if key not in tallies:
            tallies[key] = Tally(player=result.player, solitaire=result.solitaire, period=period)
        tally = tallies[key]
        tally.points += result.points
        tally.wins += 1
        tally.by_points = -tally.points if result.player.is_rankable else None


def add_result(result: Result) -> list[IndexChange]:
    """Answers what the rank index must be told."""
    if not (result.day and result.points):
        return []
    names = periods.names_for(result.day)
    stored = result.player.tallies.filter(solitaire=result.solitaire, period__in=names)
    tallies = {(tally.solitaire, tally.period): tally for tally in stored}
    left = outbox.of_tallies(tallies.values(), present=False)
    enter(tallies, result)
    for tally in tallies.values():
        tally.pk = None  # So that new rows and old go in one statement.
    Tally.objects.bulk_create(
        tallies.values(),
        update_conflicts=True,
        unique_fields=["player", "solitaire", "period"],
        update_fields=COUNTED_FIELDS,
    )
    return left + outbox.of_tallies(tallies.values(), present=True)

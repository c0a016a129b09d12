"""Taking a player off the boards, or putting them back.

Only sort keys change, so ten years of them take one short transaction, where a recount would
keep every other writer waiting for seconds.
"""

from datetime import date, timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from engine import Outcome
from leaderboards import board_cache, results, streaks
from leaderboards.index import outbox, sets
from leaderboards.locks import lock_players
from leaderboards.models import Result

_READ = ("pk", "solitaire", "day", *Outcome._fields)
_SET_KEYS = (
    f"UPDATE {Result._meta.db_table} SET by_total = %s, by_time = %s, by_score = %s WHERE id = %s"
)


@transaction.atomic
def rerank(player_id: int) -> None:
    player = lock_players([player_id])[player_id]
    _tell_boards(player, present=False)
    streaks.set_keys(player, _set_results_keys(player))
    player.tallies.update(by_points=-F("points") if player.is_rankable else None)
    _tell_boards(player, present=True)
    board_cache.clear()


def _set_results_keys(player: Player) -> list[tuple[str, date, int | None]]:
    """Answers the solitaire, the day and the standard key of each daily."""
    rows = player.results.filter(struck=False).values_list(*_READ)
    updates, dailies = [], []
    for pk, solitaire, day, *figures in rows:
        keys = results.keys_of(Outcome(*figures), ranked=player.is_rankable)
        updates.append((keys["by_total"], keys["by_time"], keys["by_score"], pk))
        if day:
            dailies.append((solitaire, day, keys["by_total"]))
    with connection.cursor() as cursor:  # bulk_update() takes twenty times as long.
        cursor.executemany(_SET_KEYS, updates)
    return dailies


def _tell_boards(player: Player, *, present: bool) -> None:
    """Older days have no rank index, and no need of live news."""
    since = timezone.now() - timedelta(days=sets.DAYS_KEPT + 1)
    for result in player.results.filter(round__closes_at__gt=since):
        results.boards_changed(result, present=present)
    outbox.note(outbox.of_tallies(player.tallies.filter(by_points__isnull=False), present=present))

"""What the boards do when accounts change and results are deleted."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import access_revoked, name_changed, rankable_changed, zone_changed
from games.signals import clock_set_back
from leaderboards import board_cache, rebuilding, reminders, reranking, results, streaks
from leaderboards.index import outbox
from leaderboards.models import Device, Reminder, Result, Streak, Tally


@receiver(post_delete, sender=Result)
def _take_off_boards(instance: Result, **_: Any) -> None:
    results.boards_changed(instance, present=False)


@receiver(post_delete, sender=Tally)
def _take_off_points_board(instance: Tally, **_: Any) -> None:
    outbox.note(outbox.of_tallies([instance], present=False))


@receiver(name_changed)
def _show_new_name(**_: Any) -> None:
    board_cache.clear()


@receiver(rankable_changed)
def _rerank(player: Player, **_: Any) -> None:
    reranking.rerank(player.pk)


@receiver(zone_changed)
def _follow_zone(player: Player, **_: Any) -> None:
    streaks.review(player)
    reminders.reschedule(player)


@receiver(access_revoked)
def _drop_devices(player_id: int, session_key: str | None, **_: Any) -> None:
    if session_key is None:  # One session's device goes with its row.
        Device.objects.filter(player=player_id).delete()


@receiver(clock_set_back)
def _count_by_the_right_date(player_ids: list[int], **_: Any) -> None:
    for player_id in player_ids:
        rebuilding.recount([player_id])
    Streak.objects.update(review_at=timezone.now())
    Reminder.objects.update(due_at=timezone.now())

"""Deleting an account. One of years' standing is closed at once, and then emptied bit by bit."""

from django.db.models import CASCADE, Model, QuerySet

from accounts.models import Player
from common import batches


def large_holdings(player: Player) -> list[QuerySet[Model]]:
    """Each kind of row that goes with the player, if they have too many for one transaction."""
    holdings = (
        link.related_model._base_manager.filter(**{link.field.name: player})
        for link in Player._meta.related_objects
        if link.one_to_many and link.on_delete is CASCADE
    )
    return [rows for rows in holdings if rows.order_by()[batches.ROWS_TOGETHER :].exists()]


def finish(player: Player) -> None:
    """Outside any transaction, or its batches would be one."""
    if player.leaving:
        for rows in large_holdings(player):
            batches.delete(rows)
        player.delete()


def finish_interrupted() -> None:
    for player in Player.objects.filter(leaving=True):
        finish(player)

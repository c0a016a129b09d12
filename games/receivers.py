from typing import Any

from django.db.models import Max
from django.dispatch import receiver
from django.utils import timezone

from accounts import held_names
from accounts.models import Player
from accounts.signals import guest_joined, name_changing, player_leaving


@receiver(guest_joined)
def hand_over_games(guest: Player, player: Player, **_: Any) -> None:
    guest.games.update(player=player)
    guest.loans.update(player=player)


@receiver([name_changing, player_leaving])
def hold_name_until_its_dailies_close(player: Player, **_: Any) -> None:
    """One name gets one run."""
    begun = player.games.filter(
        started_at__isnull=False, round__day__isnull=False, round__closes_at__gt=timezone.now()
    )
    if until := begun.aggregate(until=Max("round__closes_at"))["until"]:
        held_names.hold(player, until)

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving
from coach.models import Download


@receiver(player_leaving)
def forget_files_that_name(player: Player, **_: Any) -> None:
    if not player.is_guest:
        Download.objects.filter(round__games__player=player).only("pk").delete()

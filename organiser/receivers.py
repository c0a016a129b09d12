from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving


@receiver(player_leaving)
def forget_old_names(player: Player, **_: Any) -> None:
    player.deeds.update(detail="")

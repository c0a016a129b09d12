from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joined


@receiver(guest_joined)
def hand_over_games(guest: Player, player: Player, **_: Any) -> None:
    guest.games.update(player=player)

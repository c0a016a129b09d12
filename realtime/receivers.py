from typing import Any

from django.dispatch import receiver

from accounts.signals import access_revoked
from realtime import broadcast


@receiver(access_revoked)
def _close_sockets(player_id: int, session_key: str | None, **_: Any) -> None:
    event = {"type": "access.revoked", "session": session_key}
    broadcast.publish(broadcast.player_group(player_id), event)

from typing import Any

from django.apps import AppConfig

from accounts.signals import access_revoked
from realtime import broadcast


def _close_sockets(player_id: int, session_key: str | None, **_: Any) -> None:
    event = {"type": "access.revoked", "session": session_key}
    broadcast.publish(broadcast.player_group(player_id), event)


class RealtimeConfig(AppConfig):
    name = "realtime"

    def ready(self) -> None:
        access_revoked.connect(_close_sockets)

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

from games.live.consumer import GameConsumer
from leaderboards import converters  # noqa: F401
from leaderboards.live import BoardConsumer
from together.live.boards import ChallengeBoardConsumer, ClubBoardConsumer
from together.live.presence import PresenceConsumer
from together.live.race import RaceConsumer
from together.live.watch import WatchConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


# Channels routes by Django's `path`, whose types admit only views.
_CONSUMERS: dict[str, Any] = {
    "ws/games/<uuid:game_id>/": GameConsumer,
    "ws/boards/<board_game:solitaire>/<board_day:day>/": BoardConsumer,
    "ws/challenges/<slug:key>/": ChallengeBoardConsumer,
    "ws/clubs/<slug:key>/": ClubBoardConsumer,
    "ws/races/<slug:key>/": RaceConsumer,
    "ws/watch/<uuid:game_id>/": WatchConsumer,
    "ws/presence/": PresenceConsumer,
    "": NoSuchSocket,
    "<path:anywhere>": NoSuchSocket,
}
socket_routes: list[Any] = [path(route, each.as_asgi()) for route, each in _CONSUMERS.items()]

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

import games.routing
import leaderboards.routing
import together.routing
from realtime.routing import socket_path


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


socket_routes: list[Any] = [
    *games.routing.socket_routes,
    *leaderboards.routing.socket_routes,
    *together.routing.socket_routes,
    socket_path("", NoSuchSocket),
    socket_path("<path:anywhere>", NoSuchSocket),
]

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import re_path

import games.routing
import leaderboards.routing
import together.routing


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


socket_routes: list[Any] = [
    *games.routing.socket_routes,
    *leaderboards.routing.socket_routes,
    *together.routing.socket_routes,
    re_path("", NoSuchSocket.as_asgi()),
]

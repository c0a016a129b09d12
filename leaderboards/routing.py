from typing import Any

from django.urls import path

from leaderboards import converters  # noqa: F401
from leaderboards.live import BoardConsumer

board: Any = BoardConsumer.as_asgi()

socket_routes = [path("ws/boards/<board_game:solitaire>/<board_day:day>/", board)]

from leaderboards import converters  # noqa: F401
from leaderboards.live import BoardConsumer
from realtime.routing import socket_path

socket_routes = [socket_path("ws/boards/<board_game:solitaire>/<board_day:day>/", BoardConsumer)]

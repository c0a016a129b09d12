from games.live.consumer import GameConsumer
from realtime.routing import socket_path

socket_routes = [socket_path("ws/games/<uuid:game_id>/", GameConsumer)]

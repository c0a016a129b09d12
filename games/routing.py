from django.urls import path

from games.live.consumer import GameConsumer

socket_routes = [path("ws/games/<uuid:game_id>/", GameConsumer.as_asgi())]

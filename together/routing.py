from typing import Any

from django.urls import path

from together.live.presence import PresenceConsumer
from together.live.race import RaceConsumer
from together.live.watch import WatchConsumer

race: Any = RaceConsumer.as_asgi()
watch: Any = WatchConsumer.as_asgi()
presence: Any = PresenceConsumer.as_asgi()

socket_routes = [
    path("ws/races/<slug:key>/", race),
    path("ws/watch/<uuid:game_id>/", watch),
    path("ws/presence/", presence),
]

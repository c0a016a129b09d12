from realtime.routing import socket_path
from together.live.presence import PresenceConsumer
from together.live.race import RaceConsumer
from together.live.watch import WatchConsumer

socket_routes = [
    socket_path("ws/races/<slug:key>/", RaceConsumer),
    socket_path("ws/watch/<uuid:game_id>/", WatchConsumer),
    socket_path("ws/presence/", PresenceConsumer),
]

"""Sockets to the application within the test's own process."""

import itertools
from contextlib import asynccontextmanager

from channels.testing import WebsocketCommunicator
from django.test import Client

from accounts.sessions import GUEST_KEY
from config.asgi import application
from realtime.database import in_thread


def session_cookie(player):
    client = Client()
    if player.is_guest:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    else:
        client.force_login(player)
    return f"sessionid={client.cookies['sessionid'].value}"


class Socket(WebsocketCommunicator):
    _ids = itertools.count()
    version = 0

    async def receive(self):
        message = await self.receive_json_from(timeout=60)
        if "view" in message:
            self.version, self.view = message["version"], message["view"]
        return message

    async def post(self, kind, **fields):
        command = {"type": kind, "id": f"c{next(self._ids)}", "version": self.version, **fields}
        await self.send_json_to(command)

    async def ask(self, kind, **fields):
        """Send a command and take the next message."""
        await self.post(kind, **fields)
        return await self.receive()


@asynccontextmanager
async def open_socket(
    path, player=None, origin="http://testserver", cookie=None, address="127.0.0.1", token=None
):
    """Its `accepted` says whether the server let it in."""
    cookie = cookie or (await in_thread(session_cookie, player) if player else "")
    headers = {"host": "testserver", "origin": origin, "cookie": cookie}
    if token:
        headers = {"host": "testserver", "authorization": f"Bearer {token}"}
    socket = Socket(application, path, [(k.encode(), v.encode()) for k, v in headers.items() if v])
    socket.scope["client"] = (address, 50_000)
    socket.accepted, _ = await socket.connect(timeout=60)
    try:
        yield socket
    finally:
        await socket.disconnect(timeout=60)


@asynccontextmanager
async def sit(game, **options):
    """The owner's socket to a game, with the first state read."""
    player = await in_thread(lambda: game.player)
    async with open_socket(f"/ws/games/{game.pk}/", player, **options) as socket:
        socket.first = await socket.receive()
        yield socket

from typing import Any

from accounts.models import Player
from realtime.consumer import SiteConsumer
from together import lookup


class MemberConsumer(SiteConsumer):
    """A socket for signed-in players, with something to let go of however it ends."""

    @property
    def member(self) -> Player:
        return lookup.member(self.player)

    def release(self) -> None:
        """Called once, whether or not the socket was let in."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.release()

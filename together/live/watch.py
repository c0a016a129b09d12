"""A watcher's socket to a game. It is sent what the player sees, and takes no commands."""

from accounts.models import Scope
from realtime.database import in_thread
from realtime.local_layer import Event
from together import watching
from together.live.audience import Audience, stored_state
from together.live.base import MemberConsumer


class WatchConsumer(MemberConsumer):
    token_scope = Scope.READ
    game_id = ""
    newest = (-1, "")  # A version, and the message that shows it.
    sent = ""

    async def admit(self) -> None:
        self.game_id = str(self.argument("game_id"))
        game = await in_thread(watching.watchable_game, self.member, self.game_id)
        await self.join(watching.audience_group(game.player_id))
        await Audience.enter(self.game_id, self)
        await self.catch_up()  # Leave may have been withdrawn before the group was joined.
        await self.show(*await in_thread(stored_state, self.game_id))

    async def greet(self) -> None:
        await self.show(*self.newest)

    def release(self) -> None:
        Audience.leave(self.game_id, self)

    async def show(self, version: int, text: str) -> None:
        if version < self.newest[0]:
            return
        self.newest = version, text
        if self._open and text != self.sent:
            self.sent = text
            await self.send(text)

    async def catch_up(self) -> None:
        await in_thread(watching.watchable_game, self.member, self.game_id)

    async def access_changed(self, event: Event) -> None:
        await self.catch_up()

"""The socket that every page of a player with friends keeps: it shows them as online."""

from accounts import friends
from accounts.models import Notice
from realtime.consumer import CLOSE_GONE
from realtime.database import in_thread
from realtime.local_layer import Event
from together import presence
from together.live.base import MemberConsumer
from together.live.ticker import Ticker


async def _beat(sockets: list["PresenceConsumer"]) -> None:
    await in_thread(presence.note_online, {socket.member.pk for socket in sockets})


_ticker = Ticker(presence.BEAT_SECONDS, _beat)


class PresenceConsumer(MemberConsumer):
    async def admit(self) -> None:
        self.has_friends = await in_thread(self._arrive)

    def _arrive(self) -> bool:
        if has_friends := friends.friend_ids(self.member).exists():
            presence.note_arrival(self.member)
        return has_friends

    async def greet(self) -> None:
        if self.has_friends:
            _ticker.add(self)
            await self.send_json({"type": "online"})
        else:
            await self.close(CLOSE_GONE)

    def release(self) -> None:
        _ticker.discard(self)

    async def race_invited(self, event: Event) -> None:
        text = Notice(kind="race", parameters=event["about"]).sentence(event["name"]).strip()
        await self.send_json({"type": "invitation", "text": text, "url": event["url"]})

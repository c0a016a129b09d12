"""The sockets of a club's and a challenge's boards. They say only that there is a change."""

from leaderboards.live import BoardConsumer
from realtime.database import in_thread
from realtime.local_layer import Event
from together import challenges, lookup
from together.clubs import membership, news


class ChallengeBoardConsumer(BoardConsumer):
    def find_round_id(self) -> int:
        challenge = challenges.find(self.argument("key"))
        if self.player:
            challenges.check_may_enter(self.player, challenge)
        return challenge.round_id

    async def access_changed(self, event: Event) -> None:
        await in_thread(self.find_round_id)


class ClubBoardConsumer(BoardConsumer):
    async def admit(self) -> None:
        await in_thread(self._check_is_member)
        await self.join(news.club_group(self.argument("key")))

    def _check_is_member(self) -> None:
        membership.own_club(lookup.member(self.player), self.argument("key"))

    async def access_changed(self, event: Event) -> None:
        await in_thread(self._check_is_member)

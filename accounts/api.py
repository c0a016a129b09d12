from datetime import date, datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from pydantic import ConfigDict

from accounts import moderation, zones
from accounts.models import Player
from accounts.sessions import signed_in_player

router = Router(tags=["accounts"])


class Me(Schema):
    player: str
    time_zone: str = Field(description="The zone last chosen.")
    time_zone_applies_at: datetime | None = Field(description="Null once that zone is in force.")
    today: date
    next_midnight: datetime
    bot: bool


class MeChange(Schema):
    model_config = ConfigDict(extra="forbid")

    time_zone: str | None = Field(None, examples=["Asia/Kolkata"])
    bot: Literal[True] | None = Field(None, description="Unranks the account, for good.")


def _describe(player: Player) -> Me:
    return Me(
        player=player.username,
        time_zone=player.time_zone,
        time_zone_applies_at=zones.pending_change_at(player),
        today=zones.today(player),
        next_midnight=zones.next_midnight(player),
        bot=player.is_bot,
    )


@router.get("/me", response=Me)
def get_me(request: HttpRequest) -> Me:
    return _describe(signed_in_player(request))


@router.patch("/me", response=Me)
def change_me(request: HttpRequest, change: MeChange) -> Me:
    """After the first daily, a zone applies from the next midnight, once in seven days."""
    player = signed_in_player(request)
    if change.time_zone is not None:
        zones.change_zone(player, change.time_zone)
    if change.bot:
        moderation.mark_as_bot(player)
    return _describe(player)

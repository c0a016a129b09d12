from datetime import date, datetime
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema
from pydantic import ConfigDict

from accounts import moderation, tokens, zones
from accounts.api_access import READ
from accounts.models import Player, Scope, Token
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
    # With no example, the reference would fill in every field, and so `bot`.
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"time_zone": "Asia/Kolkata"}]}
    )

    time_zone: str | None = None
    bot: Literal[True] | None = Field(None, description="Unranks the account, for good.")


class TokenRequest(Schema):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(max_length=Token.LONGEST_NAME, examples=["My bot"])
    scopes: list[Scope]


class TokenRow(Schema):
    id: int
    name: str
    scopes: list[Scope]
    created_at: datetime
    used_at: datetime | None = Field(description="To within an hour.")


class Tokens(Schema):
    rows: list[TokenRow]


class NewToken(Schema):
    id: int
    token: str = Field(description="It is never shown again.")


class Revoked(Schema):
    id: int


def _describe(player: Player) -> Me:
    return Me(
        player=player.username,
        time_zone=player.time_zone,
        time_zone_applies_at=zones.pending_change_at(player),
        today=zones.today(player),
        next_midnight=zones.next_midnight(player),
        bot=player.is_bot,
    )


@router.get("/me", response=Me, auth=READ)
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


@router.get("/tokens", response=Tokens)
def list_tokens(request: HttpRequest) -> dict[str, object]:
    return {"rows": signed_in_player(request).tokens.all()}


@router.post("/tokens", response=NewToken)
def create_token(
    request: HttpRequest, response: HttpResponse, body: TokenRequest
) -> dict[str, object]:
    """Send it as `Authorization: Bearer TOKEN`. Only a session can make one."""
    token = tokens.make(signed_in_player(request), body.name, body.scopes)
    response["Cache-Control"] = "no-store"
    return {"id": token.pk, "token": tokens.reveal(token)}


@router.delete("/tokens/{int:token_id}", response=Revoked)
def revoke_token(request: HttpRequest, token_id: int) -> Revoked:
    """Its open sockets are closed too."""
    tokens.revoke(tokens.own_token(signed_in_player(request), token_id))
    return Revoked(id=token_id)

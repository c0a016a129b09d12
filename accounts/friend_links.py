"""A player's invitation link. Giving it to someone is asking them to be a friend."""

import secrets

from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import Player
from common.errors import NotFoundError


def _token() -> str:
    return secrets.token_urlsafe(12)


def invite_path(player: Player) -> str:
    if not player.invite_token:
        Player.objects.filter(pk=player.pk, invite_token="").update(invite_token=_token())
        player.refresh_from_db(fields=["invite_token"])
    return reverse("accounts:invitation", args=[player.invite_token])


def renew(player: Player) -> None:
    player.invite_token = _token()
    player.save(update_fields=["invite_token"])


def inviter(token: str) -> Player:
    if token and (player := Player.objects.members().filter(invite_token=token).first()):
        return player
    raise NotFoundError(gettext("This invitation no longer works. Ask your friend for a new link."))

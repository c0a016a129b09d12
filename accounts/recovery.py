"""Seeing that every account has a way back in: a confirmed address, or else a recovery code."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts import notices, outbox, passwords
from accounts.directory import verified_email
from accounts.models import Player
from accounts.sso import links

# A new code stays in the session, where its owner can see it, until they say it is saved.
_UNSAVED_CODE = "unsaved_recovery_code"
_NOTICE = "recovery_code"


def needs_code(player: Player) -> bool:
    if player.recovery_digest or not links.has_password(player):
        return False
    return not (outbox.has_mail_server() and verified_email(player))


def give_code(request: HttpRequest, player: Player) -> None:
    request.session[_UNSAVED_CODE] = passwords.new_recovery_code(player)


@transaction.atomic
def ensure_way_back(request: HttpRequest, player: Player) -> None:
    """A code that the player has is never replaced here, as it may be written down."""
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=["recovery_digest"], from_queryset=locked)
    if needs_code(player):
        give_code(request, player)
        notices.notify(player, _NOTICE, None, reverse("accounts:recovery_code"))


def unsaved_code(request: HttpRequest, player: Player) -> str | None:
    """A session may hold one from before passwords were turned off."""
    code = request.session.get(_UNSAVED_CODE) if links.has_password(player) else None
    return code if code and passwords.is_recovery_code(player, code) else None


def mark_saved(request: HttpRequest, player: Player) -> None:
    request.session.pop(_UNSAVED_CODE, None)
    notices.withdraw(player, _NOTICE, None)

"""Signing in by name, and getting back in with a recovery code."""

import hashlib
import secrets
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.backends import ModelBackend
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.directory import member_named
from accounts.models import Player
from accounts.names import name_key
from common.errors import ForbiddenError

_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Nothing to mistake for 0 or 1.
_GROUPS, _GROUP_LENGTH = 4, 5


class PlayerBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_: Any,
    ) -> Player | None:
        """A banned player passes too, for allauth to tell them so in place of signing them in."""
        if not username or not password:
            return None
        players = _known_as(username)
        if not players:
            Player().set_password(password)  # Or the time taken would tell who is known.
        return next((player for player in players if player.check_password(password)), None)


def _known_as(login: str) -> list[Player]:
    """By name or by email. Several may have given one address, until one of them confirms it."""
    if "@" not in login:
        return list(Player.objects.filter(name_key=name_key(login), is_guest=False))
    addresses = EmailAddress.objects.filter(email=login.lower()).select_related("user")
    return [each.user for each in addresses.filter(verified=True) or addresses]


def guessing_key(login: str) -> str:
    """What wrong passwords are counted against: a name, in any spelling, and its password.

    So a new password lifts a lock-out, however it is set and in whichever process.
    """
    players = _known_as(login)
    return f"{name_key(login)}:{players[0].password if len(players) == 1 else ''}"


def _digest(code: str) -> str:
    """A code has 100 random bits, so it needs neither salt nor a slow hash."""
    bare = "".join(filter(str.isalnum, code)).upper()
    return hashlib.sha256(bare.encode()).hexdigest()


def new_recovery_code(player: Player) -> str:
    """Replace the player's code. Only its digest is kept."""
    code = "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    player.recovery_digest = _digest(code)
    player.save(update_fields=["recovery_digest"])
    return code


def is_recovery_code(player: Player, code: str) -> bool:
    return secrets.compare_digest(player.recovery_digest, _digest(code))


def recover(name: str, code: str, password: str) -> Player:
    """Spend a recovery code on a new password."""
    player = member_named(name)
    if player and is_recovery_code(player, code):
        player.set_password(password)
        with transaction.atomic():
            unspent = Player.objects.filter(pk=player.pk, recovery_digest=player.recovery_digest)
            if unspent.update(recovery_digest=""):
                player.save(update_fields=["password"])
                return player
    raise ForbiddenError(gettext("That name and that code do not go together."))

"""Signing in by name, and getting back in with a recovery code."""

import hashlib
import secrets

from allauth.account.auth_backends import AuthenticationBackend
from django.db import transaction
from django.db.models import QuerySet

from accounts.directory import member_named
from accounts.errors import ForbiddenError
from accounts.models import Player
from accounts.names import name_key
from accounts.prepared import prepared

_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Nothing to mistake for 0 or 1.
_GROUPS, _GROUP_LENGTH = 4, 5


@prepared
def _active(*, player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, is_active=True)


class PlayerBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Player | None:
        return _active.first(player_id=user_id)

    def _authenticate_by_username(self, username: str, password: str) -> Player | None:
        """allauth's `iexact` reads the whole table, and on SQLite knows only ASCII's cases."""
        named = Player.objects.filter(name_key=name_key(username), is_guest=False).first()
        player: Player | None = self._check_password(named, password)
        return player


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
    raise ForbiddenError("That name and that code do not go together.")

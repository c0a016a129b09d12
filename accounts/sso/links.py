"""Accounts that are linked to the provider, and how they prove themselves without a password."""

import time

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.http import HttpRequest

from accounts.models import Player

_CONFIRMED_AT = "confirmed_by_provider_at"
_CONFIRMED_FOR_SECONDS = 300


def is_linked(player: Player) -> bool:
    return bool(settings.OIDC_URL) and SocialAccount.objects.filter(user=player).exists()


def has_password(player: Player) -> bool:
    return settings.PASSWORDS and player.has_usable_password()


def relies_on_provider(player: Player) -> bool:
    """Whatever would ask for such a player's password asks the provider instead."""
    return not has_password(player) and is_linked(player)


def note_confirmed(request: HttpRequest) -> None:
    request.session[_CONFIRMED_AT] = time.time()


def is_confirmed(request: HttpRequest) -> bool:
    return bool(time.time() - request.session.get(_CONFIRMED_AT, 0) < _CONFIRMED_FOR_SECONDS)

"""Which player a request or a socket speaks for: an account, a guest, or nobody yet."""

import secrets

from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.errors import SignInRequiredError
from accounts.models import Player

GUEST_KEY = "guest_id"


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, Player):
        return request.user
    return Player.objects.filter(pk=request.session.get(GUEST_KEY), is_guest=True).first()


def player_or_new_guest(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        player = Player.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
        request.session[GUEST_KEY] = player.pk
    return player


def session_player(session: SessionBase) -> Player | None:
    request = HttpRequest()
    request.session = session
    request.user = get_user(request)
    return current_player(request)


def signed_in_player(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise SignInRequiredError("Sign in first.")
    return request.user

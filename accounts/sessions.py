"""Which player a request or a socket speaks for: an account, a guest, or nobody yet."""

from contextlib import suppress

from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.db import OperationalError
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import guests
from accounts.models import Player
from accounts.moderation import delete_account
from common import limits
from common.errors import SignInRequiredError

GUEST_KEY = "guest_id"
_NEW_GUEST = "patience.new_guest"


def account_of(request: HttpRequest) -> Player | None:
    """For pages on which a guest is as any visitor."""
    return request.user if isinstance(request.user, Player) else None


def current_player(request: HttpRequest) -> Player | None:
    if account := account_of(request):
        return account
    guest_id = request.session.get(GUEST_KEY)
    return guests.returning_guest(guest_id) if guest_id else None


def known_player(request: HttpRequest) -> Player:
    """An account or a guest."""
    if player := current_player(request):
        return player
    raise SignInRequiredError(gettext("Play a game or sign in first."))


def player_or_new_guest(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        limits.spend(request, "new_guest")
        player = request.META[_NEW_GUEST] = guests.new_guest()
        request.session[GUEST_KEY] = player.pk
    return player


def forget_new_guest(request: HttpRequest) -> None:
    """For a request that was refused. Django does not save a new session that is left empty."""
    if guest := request.META.pop(_NEW_GUEST, None):
        del request.session[GUEST_KEY]
        with suppress(OperationalError):  # It then goes with the stale guests.
            delete_account(guest)


def session_player(session: SessionBase) -> Player | None:
    request = HttpRequest()
    request.session = session
    request.user = get_user(request)
    return current_player(request)


def signed_in_player(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise SignInRequiredError(gettext("Sign in first."))
    return request.user

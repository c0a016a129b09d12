"""Who may make an account, and who may look around without one."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.models import Invitation, Player
from accounts.signals import invited_to_club
from common.errors import ForbiddenError, RefusedError, SignInRequiredError

View = TypeVar("View", bound=Callable[..., Any])

_INVITATION = "invitation"


def is_locked_out(player: Player | None) -> bool:
    return settings.MEMBERS_ONLY and (player is None or player.is_guest)


def check_may_look(player: Player | None) -> None:
    if is_locked_out(player):
        raise SignInRequiredError(_("This site is for its members. Sign in first."))


def members_link(is_live: Callable[..., object]) -> Callable[[View], View]:
    """Marks a page whose link a member hands out. `is_live` takes the arguments of its route."""

    def mark(view: View) -> View:
        view.link_is_live = is_live  # type: ignore[attr-defined]
        return view

    return mark


def _follows_members_link(request: HttpRequest) -> bool:
    try:
        page = resolve(urlsplit(get_next_redirect_url(request) or request.path).path)
        is_live = getattr(page.func, "link_is_live", None)
        return bool(is_live and is_live(**page.kwargs))
    except (Resolver404, RefusedError):
        return False


def members_links_serve_newcomers() -> bool:
    """Whether someone with no account has any way to use one."""
    return settings.SIGNUP == "open" or settings.LINKS_ADMIT or bool(settings.OIDC_URL)


def _needs_no_invitation(request: HttpRequest) -> bool:
    return settings.SIGNUP == "open" or (settings.LINKS_ADMIT and _follows_members_link(request))


def hold(request: HttpRequest, invitation: Invitation) -> None:
    request.session[_INVITATION] = invitation.token


def _held(request: HttpRequest) -> Invitation | None:
    token = request.session.get(_INVITATION)
    return invitations.find(token) if token else None


def may_sign_up(request: HttpRequest) -> bool:
    """With a password. The sign-in provider's people need no leave."""
    if not settings.PASSWORDS:
        return False
    return _needs_no_invitation(request) or (settings.SIGNUP == "invite" and bool(_held(request)))


def why_not(request: HttpRequest) -> str:
    if settings.SIGNUP == "closed":
        return _("This site is not taking new members.")
    if _INVITATION in request.session:
        return invitations.no_longer_works()
    return _("Joining is by invitation. Ask the organiser for a link.")


def admit(request: HttpRequest, player: Player, *, vouched_for: bool = False) -> None:
    """In the transaction that makes the account, so that a use and an account go together."""
    invitation = _held(request) if settings.SIGNUP != "closed" or vouched_for else None
    if invitation and invitations.spend(invitation):
        bring_to_club(request, player, invitation)
    elif not (vouched_for or _needs_no_invitation(request)):
        raise ForbiddenError(why_not(request))
    request.session.pop(_INVITATION, None)


def bring_to_club(request: HttpRequest, player: Player, invitation: Invitation) -> None:
    if invitation.club_key:
        invited_to_club.send(Player, request=request, player=player, club_key=invitation.club_key)

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts import admission, friend_links, friends
from accounts.models import Player
from accounts.sessions import signed_in_player
from common.errors import RefusedError
from common.links import is_only_here, site_url


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def invite(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    if request.method == "POST":
        friend_links.renew(player)
        messages.success(request, gettext("Here is your new link. The old one no longer works."))
        return redirect("accounts:invite")
    link = site_url(request) + friend_links.invite_path(player)
    only_here = is_only_here(link)
    return render(request, "accounts/invite.html", {"link": link, "only_here": only_here})


@admission.members_link(friend_links.inviter)
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    inviter = friend_links.inviter(token)
    if request.method == "POST":
        _accept(request, signed_in_player(request), inviter)
    if request.user == inviter:
        return redirect("accounts:invite")
    if isinstance(request.user, Player) and friends.are_friends(request.user, inviter):
        return redirect(friends.FRIENDS_PAGE)
    return render(request, "accounts/invitation.html", {"inviter": inviter})


def accept_if_invited(request: HttpRequest, player: Player, next_url: str) -> None:
    """Signing up on the way to an invitation accepts it. If that fails, its page says why."""
    with suppress(Resolver404, RefusedError):
        page = resolve(next_url)
        if page.func is invitation:
            _accept(request, player, friend_links.inviter(page.kwargs["token"]))


def _accept(request: HttpRequest, player: Player, inviter: Player) -> None:
    friends.befriend(player, inviter)
    messages.success(request, gettext("You and %(name)s are now friends.") % {"name": inviter})

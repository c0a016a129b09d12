"""Joining a club, leaving it, and looking after its members."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import admission, detours, directory
from accounts.models import Player
from accounts.sessions import account_of
from common.errors import InvalidError, NotFoundError, RefusedError
from leaderboards.boards import PAGE_SIZE
from leaderboards.views.listing import Pager
from leaderboards.views.queries import page_number
from together.clubs import membership
from together.models import Club
from together.offers import why_not
from together.views import common


@admission.members_link(membership.invited_to)
@common.page_with_a_form
@never_cache
def invitation(request: HttpRequest, invite_key: str) -> HttpResponse:
    club, player = membership.invited_to(invite_key), account_of(request)
    accepted = detours.accepts(request)
    if player and club.members.contains(player):
        return redirect(club)
    shut_out = why_not(lambda: membership.check_may_join(player, club))
    if accepted and not shut_out:
        if player is None:
            return detours.through_sign_up(request)
        return redirect(membership.join(player, invite_key))
    context = {"club": club, "size": membership.members_of(club).count(), "shut_out": shut_out}
    return render(request, "together/club_invitation.html", context)


@common.page_with_a_form
@never_cache
def members(request: HttpRequest, key: str) -> HttpResponse:
    try:
        player, club = common.open_club(request, key)
    except NotFoundError:
        if request.POST.get("action") == "leave":  # They have left already, in another tab.
            return redirect("together:hub")
        raise
    if request.method == "POST":
        return _manage(request, player, club)
    everyone = membership.members_of(club).order_by("name_key")
    size = everyone.count()
    pager = Pager.nearest(page_number(request), size, PAGE_SIZE)
    context: dict[str, Any] = {
        "club": club,
        "size": size,
        "pager": pager,
        "members": everyone[(pager.number - 1) * PAGE_SIZE : pager.number * PAGE_SIZE],
    }
    if club.owner == player:
        path = reverse("together:join_club", args=[club.invite_key])
        context["link"] = common.link_to(request, path)
    return render(request, "together/club_members.html", context)


def _manage(request: HttpRequest, player: Player, club: Club) -> HttpResponse:
    action, name = request.POST.get("action"), request.POST.get("name", "")
    if action == "leave":
        membership.leave(player, club)
        messages.success(request, _("You have left %(club)s.") % {"club": club})
        return redirect("together:hub")
    try:
        messages.success(request, _as_owner(player, club, action, name))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(request.get_full_path())  # To the same page of the list.


def _as_owner(player: Player, club: Club, action: str | None, name: str) -> str:
    match action:
        case "renew":
            membership.renew_link(player, club)
            return _("Here is the new link. The old one no longer works.")
        case "rename":
            membership.rename(player, club, name)
            return _("The club has its new name.")
        case "remove":
            member = directory.find_player(name)
            membership.remove(player, club, member.pk)
            said = _("%(name)s is no longer a member, and cannot use the present link.")
            return said % {"name": member}
    raise InvalidError(_("A club has no such action."))

"""Dealings with other players: friendships, notices and reports."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts import blocks, directory, friends, limits, notices, renaming
from accounts.errors import RefusedError
from accounts.forms import ReportForm
from accounts.models import Player
from accounts.sessions import signed_in_player
from accounts.views.base import AccountFormView

_NOW_FRIENDS = "You and {} are now friends."
_ACTIONS: dict[str, tuple[Callable[[Player, Player], object], str]] = {
    "ask": (friends.ask, "You have asked {} to be your friend."),
    "accept": (friends.accept, _NOW_FRIENDS),
    "decline": (friends.decline, "You have declined {}."),
    "remove": (friends.remove, "You have removed {}."),
    "block": (friends.block, "You have blocked {}."),
    "unblock": (friends.unblock, "You have unblocked {}."),
}


@require_POST
@login_required
def befriend(request: HttpRequest, username: str, action: str) -> HttpResponse:
    if action not in _ACTIONS:
        raise Http404
    act, message = _ACTIONS[action]
    try:
        other = directory.find_player(username)
        if act(signed_in_player(request), other) is friends.Relation.FRIENDS:
            message = _NOW_FRIENDS
        messages.success(request, message.format(other))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return HttpResponseRedirect(get_next_redirect_url(request) or friends.FRIENDS_PAGE)


@require_GET
@login_required
def blocked(request: HttpRequest) -> HttpResponse:
    players = blocks.blocked_by(signed_in_player(request))
    return render(request, "accounts/blocked.html", {"players": players})


@require_GET
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    latest = notices.read_latest(signed_in_player(request))
    return render(request, "accounts/notices.html", {"notices": latest})


class ReportName(AccountFormView):
    template_name = "accounts/report.html"
    form_class = ReportForm

    def reported(self) -> Player:
        if player := directory.member_named(self.kwargs["username"]):
            return player
        raise Http404

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(reported=self.reported(), **kwargs)

    def form_valid(self, form: ReportForm) -> HttpResponse:
        limits.spend(self.request, "report_name")
        renaming.report_name(self.player, self.reported(), form.cleaned_data["reason"])
        return self.done("Thank you. The name has been reported.", to="/")

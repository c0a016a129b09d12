"""Dealings with other players: friendships, notices and reports."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts import blocks, directory, friends, notices, renaming
from accounts.forms import ReportForm
from accounts.friends import Relation
from accounts.models import Player
from accounts.sessions import signed_in_player
from accounts.views.base import AccountFormView
from common import limits
from common.errors import RefusedError

_ACTIONS: dict[str, Callable[[Player, Player], object]] = {
    "ask": friends.ask,
    "accept": friends.accept,
    "decline": friends.decline,
    "withdraw": friends.withdraw,
    "remove": friends.remove,
    "block": friends.block,
    "unblock": friends.unblock,
}
# The words come from how the two stood and now stand, as the button may be on a stale page.
_STANDING = {
    Relation.SELF: gettext_lazy("That is your own name."),
    Relation.ASKED: gettext_lazy("You have asked %(name)s to be your friend."),
    Relation.ASKED_BY: gettext_lazy("%(name)s has asked to be your friend."),
    Relation.FRIENDS: gettext_lazy("You and %(name)s are now friends."),
    Relation.BLOCKED: gettext_lazy("You have blocked %(name)s."),
}
_ENDED = {
    Relation.ASKED: gettext_lazy("You have withdrawn your request to %(name)s."),
    Relation.ASKED_BY: gettext_lazy("You have declined %(name)s."),
    Relation.FRIENDS: gettext_lazy("You and %(name)s are no longer friends."),
    Relation.BLOCKED: gettext_lazy("You have unblocked %(name)s."),
    Relation.NONE: gettext_lazy("You and %(name)s are not friends, and no request is waiting."),
}


@require_POST
@login_required
def befriend(request: HttpRequest, username: str, action: str) -> HttpResponse:
    if action not in _ACTIONS:
        raise Http404
    try:
        player, other = signed_in_player(request), directory.find_player(username)
        before = friends.relation(player, other)
        _ACTIONS[action](player, other)
        words = _STANDING.get(friends.relation(player, other)) or _ENDED[before]
        messages.success(request, words % {"name": other})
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
        return self.done(gettext("Thank you. The name has been reported."), to="/")

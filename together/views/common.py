"""What the pages behind a shared link have in common."""

from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.sessions import account_of, signed_in_player
from accounts.views.base import RefusableFormView
from common.links import site_url

_ACCEPTED = "accepted_invitation"

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


class MakingView(LoginRequiredMixin, RefusableFormView):
    @property
    def player(self) -> Player:
        return signed_in_player(self.request)


def through_sign_up(request: HttpRequest) -> HttpResponse:
    """Remember that a visitor said yes to this page, so that they need not say it again."""
    request.session[_ACCEPTED] = request.path
    way_in = "account_login" if "sign_in" in request.POST else "account_signup"
    return redirect_to_login(request.path, reverse(way_in))


def accepts(request: HttpRequest) -> bool:
    """Whether this is a yes, or the return from signing up of someone who had said yes."""
    returning = account_of(request) is not None and request.session.get(_ACCEPTED) == request.path
    if returning:
        del request.session[_ACCEPTED]
    return returning or request.method == "POST"


def link_to(request: HttpRequest, path: str) -> str:
    """To pass on, so by the site's public address if it has one."""
    return site_url(request) + path

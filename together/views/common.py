"""What the pages behind a shared link have in common."""

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.sessions import signed_in_player
from accounts.views.base import RefusableFormView
from common.links import site_url
from together.clubs import membership
from together.models import Club

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


class MakingView(LoginRequiredMixin, RefusableFormView):
    @property
    def player(self) -> Player:
        return signed_in_player(self.request)


def open_club(request: HttpRequest, key: str) -> tuple[Player, Club]:
    player = signed_in_player(request)
    return player, membership.own_club_up_to_date(player, key)


def link_to(request: HttpRequest, path: str) -> str:
    """To pass on, so by the site's public address if it has one."""
    return site_url(request) + path

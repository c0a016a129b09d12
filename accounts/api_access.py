"""Who is calling the API: a browser with its cookies, or a program with a token.

A route opens itself to tokens with ``auth=READ`` or ``auth=PLAY``. Guests may call the API too, so
each route still asks for itself who the player is.
"""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from ninja.utils import check_csrf

from accounts import tokens
from accounts.models import Scope
from common import api_errors, limits
from common.errors import ForbiddenError

_TOKEN = "patience.token"


class BearerMiddleware(MiddlewareMixin):
    """Under /api/, a token's player takes the place of the cookie's. Pages know no tokens."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        secret = tokens.secret_in(request.headers.get("Authorization", ""))
        if secret is None or not request.path.startswith("/api/"):
            return None
        try:
            token = tokens.find(secret)
            limits.spend(request, "use_token", str(token.player_id))
        except api_errors.REFUSALS as refusal:
            return api_errors.refuse(request, refusal)
        request.user, request.META[_TOKEN] = token.player, token
        return None


@dataclass(frozen=True)
class Access:
    scope: Scope | None

    def __call__(self, request: HttpRequest) -> bool:
        if token := request.META.get(_TOKEN):
            tokens.check_scope(token, self.scope)
        elif check_csrf(request):
            get_token(request)  # The refusal brings the cookie that it asks for.
            raise ForbiddenError(_how_to_pass_csrf(request))
        return True

    def security(self) -> list[dict[str, Any]]:
        """As OpenAPI puts it. The empty choice is the cookies, or nothing at all."""
        return [{"token": [self.scope.value]}, {}] if self.scope else [{}]


def _how_to_pass_csrf(request: HttpRequest) -> str:
    if request.is_secure():
        return gettext(
            "Send the csrftoken cookie, and its value in X-CSRFToken, with the site's address in "
            "Origin."
        )
    return gettext("Send the csrftoken cookie, and its value in X-CSRFToken.")


NO_TOKEN, READ, PLAY = Access(None), Access(Scope.READ), Access(Scope.PLAY)

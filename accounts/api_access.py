"""Who is calling the API: a browser with its cookies, or a program with a token.

A route opens itself to tokens with ``auth=READ`` or ``auth=PLAY``. Guests may call the API too, so
each route still asks for itself who the player is.
"""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from accounts import tokens
from accounts.models import Scope
from common import api_errors, limits
from common.errors import ForbiddenError
from common.links import is_api

_TOKEN, _REFUSAL = "patience.token", "patience.token_refusal"


class BearerMiddleware(MiddlewareMixin):
    """In the API, a token's player takes the place of the cookie's. Pages know no tokens."""

    def process_request(self, request: HttpRequest) -> None:
        secret = tokens.secret_in(request.headers.get("Authorization", ""))
        if secret is None or not is_api(request):
            return
        request.user = AnonymousUser()
        try:
            token = request.META[_TOKEN] = tokens.find(secret)
            request.user = token.player
        except api_errors.REFUSALS as refusal:
            request.META[_REFUSAL] = refusal

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        """Refusals wait until here, where the request's language is known."""
        if refusal := token_refusal(request):
            return api_errors.refuse(request, refusal)
        return None


def token_refusal(request: HttpRequest) -> Exception | None:
    """Why the token that it sent speaks for nobody: it may be dead, or the database busy."""
    return request.META.get(_REFUSAL)


class _Access:
    scope: Scope | None = None

    def __call__(self, request: HttpRequest) -> bool:
        if token := request.META.get(_TOKEN):
            limits.spend(request, "use_token", str(token.player_id))
            tokens.check_scope(token, self.scope)
        elif check_csrf(request):
            get_token(request)  # The refusal brings the cookie that it asks for.
            raise ForbiddenError(_how_to_pass_csrf(request))
        return True


class _ByToken(_Access, AuthBase):
    """Each subclass's name is that of a scheme in the OpenAPI document."""

    openapi_type = "http"
    openapi_scheme = "bearer"


class ReadToken(_ByToken):
    scope = Scope.READ
    openapi_description = "A token with the scope `read`."


class PlayToken(_ByToken):
    scope = Scope.PLAY
    openapi_description = "A token with the scope `play`."


def _how_to_pass_csrf(request: HttpRequest) -> str:
    if request.is_secure():
        return gettext(
            "Send the csrftoken cookie, and its value in X-CSRFToken, with the site's address in "
            "Origin."
        )
    return gettext("Send the csrftoken cookie, and its value in X-CSRFToken.")


NO_TOKEN, READ, PLAY = _Access(), ReadToken(), PlayToken()

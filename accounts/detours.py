"""A visitor says yes to something that needs an account, and need not say it again after."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import admission
from accounts.sessions import account_of

_ACCEPTED = "accepted_invitation"


def through_sign_up(request: HttpRequest) -> HttpResponse:
    """Remember that a visitor said yes to this page, so that they need not say it again."""
    request.session[_ACCEPTED] = request.path
    is_new = "sign_in" not in request.POST and admission.may_sign_up(request)
    way_in = "account_signup" if is_new else "account_login"
    return redirect_to_login(request.path, reverse(way_in))


def accepts(request: HttpRequest) -> bool:
    """Whether this is a yes, or the return from signing up of someone who had said yes."""
    returning = account_of(request) is not None and request.session.get(_ACCEPTED) == request.path
    if returning:
        del request.session[_ACCEPTED]
    return returning or request.method == "POST"

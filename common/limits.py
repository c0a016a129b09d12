"""Rate limits on our own actions. They are stated beside allauth's, in `ACCOUNT_RATE_LIMITS`."""

from copy import copy

from allauth.core import ratelimit
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.errors import LimitError

_REFUSALS = {
    "new_guest": _("Too many guests have come from your network. Sign in, or wait ten minutes."),
    "guess_password": _("Too many wrong passwords. Try again in ten minutes."),
    "send_confirmation": _("That address was given a link just now. Ask again in three minutes."),
    "recover": _("Too many attempts. Try again in ten minutes."),
    "rename": _("You have changed your name enough for one day. Try again tomorrow."),
    "report_name": _("You have made enough reports for one day. Try again tomorrow."),
    "use_token": _("Your tokens have made too many requests. Try again in a minute."),
    "export": _("You have made a lot of exports. Try again in an hour."),
    "test_post": _("You have sent a lot of tests. Try again in a minute."),
}


def spend(request: HttpRequest, action: str, key: str | None = None) -> None:
    # allauth lets every GET through, and a link can make a guest or an export.
    as_post = copy(request)
    as_post.method = "POST"
    if not ratelimit.consume(as_post, action=action, key=key):
        raise LimitError(str(_REFUSALS[action]))


def forget(request: HttpRequest, action: str, key: str) -> None:
    ratelimit.clear(request, action=action, key=key)

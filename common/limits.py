"""Rate limits on our own actions. They are stated beside allauth's, in `ACCOUNT_RATE_LIMITS`."""

import re
from copy import copy
from datetime import timedelta

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.errors import LimitError

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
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
        raise LimitError(str(_REFUSALS[action]), wait=_longest_window(action))


def _longest_window(action: str) -> timedelta:
    """allauth does not tell when a limit lifts, but by then it has."""
    windows = re.findall(r"/(\d*)([smhd])/", str(settings.ACCOUNT_RATE_LIMITS[action]))
    return max(timedelta(**{_UNITS[unit]: int(count or 1)}) for count, unit in windows)


def forget(request: HttpRequest, action: str, key: str) -> None:
    ratelimit.clear(request, action=action, key=key)

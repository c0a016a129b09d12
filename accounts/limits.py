"""Rate limits on our own actions. They are stated beside allauth's, in `ACCOUNT_RATE_LIMITS`."""

# The public wrapper lets every GET through, and a link can make a guest or an export.
from allauth.core.internal import ratelimit
from django.http import HttpRequest

from accounts.errors import LimitError

_REFUSALS = {
    "new_guest": "Too many guests have come from your network. Sign in, or wait ten minutes.",
    "recover": "Too many attempts. Try again in ten minutes.",
    "rename": "You have changed your name enough for one day. Try again tomorrow.",
    "report_name": "You have made enough reports for one day. Try again tomorrow.",
    "export": "You have made a lot of exports. Try again in an hour.",
}


def spend(request: HttpRequest, action: str, key: str | None = None) -> None:
    if not ratelimit.consume(
        request, app="allauth.account", action=action, key=key, limit_get=True
    ):
        raise LimitError(_REFUSALS[action])

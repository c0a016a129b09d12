"""What every page knows of the ways in."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts import admission
from accounts.sessions import account_of


def ways_in(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "user"):  # An error page, drawn before the middleware has run.
        return {"locked_out": admission.is_locked_out(None)}
    return {
        "locked_out": admission.is_locked_out(account_of(request)),
        "passwords": settings.PASSWORDS,
        "sso_name": settings.OIDC_URL and settings.OIDC_NAME,
        "links_serve_newcomers": admission.members_links_serve_newcomers(),
        "may_sign_up": partial(admission.may_sign_up, request),
    }

"""The stamp on every form: which browser it was drawn for, and which account the page showed.

This module is a builtin of the templates, so each `{% csrf_token %}` writes one, in other apps'
templates too. A program that posts a form without it is left to Django's own checks.
"""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponseBase
from django.template import Library, RequestContext
from django.utils.html import format_html

from accounts.sessions import account_of

register = Library()

View = TypeVar("View", bound=Callable[..., Any])

TOKEN_FIELD = "csrfmiddlewaretoken"
# Unlike the session and the CSRF cookie, this one stays the same through signing in and out.
_BROWSER_COOKIE = "browser"
_NEW_BROWSER = "patience.new_browser"


class Stamp(NamedTuple):
    browser: str
    account: str  # Empty for a visitor or a guest.


def open_to_guests(view: View) -> View:
    """The view's form does no harm, so a page drawn before signing in or out may still send it."""
    view.open_to_guests = True  # type: ignore[attr-defined]
    return view


def account_in(request: HttpRequest) -> str:
    account = account_of(request)
    return str(account.pk) if account else ""


def _signer(browser: str, token: str) -> Signer:
    # Django masks the token afresh for each page, so no two pages have the same stamp.
    return Signer(salt=f"stamp:{token}:{browser}")


@register.simple_tag(takes_context=True)
def csrf_token(context: RequestContext) -> str:
    if "csrf_token" not in context:  # The server's error page is drawn without the request.
        return ""
    request, token = context.request, str(context["csrf_token"])
    browser = request.COOKIES.get(_BROWSER_COOKIE) or request.META.setdefault(
        _NEW_BROWSER, secrets.token_urlsafe()
    )
    return format_html(
        '<input type="hidden" name="{}" value="{}"><input type="hidden" name="stamp" value="{}">',
        TOKEN_FIELD,
        token,
        _signer(browser, token).sign(account_in(request)),
    )


def name_new_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    if browser := request.META.get(_NEW_BROWSER):
        response.set_cookie(
            _BROWSER_COOKIE,
            browser,
            max_age=settings.CSRF_COOKIE_AGE,
            secure=settings.CSRF_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def stamp_of(request: HttpRequest) -> Stamp | None:
    """None unless this is a form that we drew for this browser."""
    browser = request.COOKIES.get(_BROWSER_COOKIE)
    if request.method != "POST" or not browser:
        return None
    signer = _signer(browser, request.POST.get(TOKEN_FIELD, ""))
    try:
        return Stamp(browser, signer.unsign(request.POST.get("stamp", "")))
    except BadSignature:
        return None

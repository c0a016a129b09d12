"""What holds for every page: forms may be sent twice or late, Back works, refusals are shown."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect
from django_stubs_ext import StrOrPromise

from accounts import admission, api_access
from accounts.sessions import account_of, forget_new_guest
from common import api_errors
from common.errors import InvalidError, LimitError, RefusedError, SignInRequiredError
from common.links import is_api
from engine import MalformedError
from frontend import receipts, stamps

_HEADINGS: dict[int, StrOrPromise] = {
    HTTPStatus.BAD_REQUEST: _("That does not look right"),
    HTTPStatus.FORBIDDEN: _("Not open to you"),
    HTTPStatus.NOT_FOUND: _("Not in this deck"),
    HTTPStatus.TOO_MANY_REQUESTS: _("Not just now"),
}


class StampedFormMiddleware:
    """Stands outside the session's and CSRF's middleware, as a repeat needs their cookies too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if stamp := stamps.stamp_of(request):
            return receipts.answer_once(request, stamp.browser, self.get_response)
        response = self.get_response(request)
        stamps.name_new_browser(request, response)
        return response

    def process_view(
        self, request: HttpRequest, view: object, *arguments: Any
    ) -> HttpResponse | None:
        stamp = stamps.stamp_of(request)
        if stamp is None:
            return None
        account = stamps.account_in(request)
        if account != stamp.account:
            is_another = account and stamp.account
            if is_another or not getattr(view, "open_to_guests", False):
                return _show_the_page_afresh(request)
        # Signing in changes the token under every open tab. The stamp has proved all that the
        # token would, and Django goes on to check where the request came from.
        form = request.POST.copy()
        form[stamps.TOKEN_FIELD] = get_token(request)
        request.POST = form  # type: ignore[assignment]
        return None


def _show_the_page_afresh(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        note = _("You have signed in as %(name)s since that page opened, so nothing was done.")
    else:
        note = _("You have signed out since that page opened, so nothing was done.")
    messages.info(request, note % {"name": request.user})
    return HttpResponseRedirect(_page_to_return_to(request))


class BackButtonMiddleware(MiddlewareMixin):
    """With `site/js/history.js`, makes Back and reload show a page as it is now."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method != "GET" or not response.get("Content-Type", "").startswith("text/html"):
            return response
        is_a_browser = "text/html" in request.headers.get("Accept", "")
        if is_a_browser and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            return HttpResponseRedirect("/")  # A form's target, met in history or after signing in.
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page's view raised. The API gives its own answers."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code >= HTTPStatus.BAD_REQUEST:
            forget_new_guest(request)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:  # allauth's, or a form's.
            response.setdefault("Retry-After", LimitError().headers["Retry-After"])
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, MalformedError):
            error = InvalidError(str(error))
        if isinstance(error, SignInRequiredError):
            return _ask_to_sign_in(request, str(error))
        if not isinstance(error, RefusedError):
            return None
        heading = _HEADINGS.get(error.status, _("That cannot be done"))
        context = {"heading": heading, "explanation": str(error)}
        page = render_to_string("site/error.html", context, request)
        return HttpResponse(page, status=error.status, headers=error.headers)


class MembersOnlyMiddleware(MiddlewareMixin):
    """On a members-only site, shuts every view that is not marked `login_not_required`."""

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        if not settings.MEMBERS_ONLY or not getattr(view, "login_required", True):
            return None
        try:
            admission.check_may_look(account_of(request))
        except SignInRequiredError as refusal:
            if is_api(request):
                return api_errors.refuse(request, api_access.token_refusal(request) or refusal)
            return _ask_to_sign_in(request, reason="")
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if settings.MEMBERS_ONLY:
            response["X-Robots-Tag"] = "noindex, nofollow"
            patch_cache_control(response, private=True)  # Or a proxy could show it to anyone.
        return response


def _ask_to_sign_in(request: HttpRequest, reason: str) -> HttpResponse:
    forget_new_guest(request)
    if reason:
        messages.info(request, reason)
    redirect = redirect_to_login(_page_to_return_to(request))
    return HttpResponseClientRedirect(redirect.url) if _is_htmx(request) else redirect


def _page_to_return_to(request: HttpRequest) -> str:
    """A form's target or a fragment is no page, so those return to where they were sent from."""
    if request.method == "GET" and not _is_htmx(request):
        return request.get_full_path()
    referer = request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, request.get_host()) else "/"


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers

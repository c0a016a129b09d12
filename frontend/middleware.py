"""Shows a refusal that a page's view raised. The API gives its own answers."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from accounts.errors import InvalidError, RefusedError, SignInRequiredError
from engine import MalformedError

_HEADINGS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "That does not look right",
    HTTPStatus.FORBIDDEN: "Not open to you",
    HTTPStatus.NOT_FOUND: "Not in this deck",
    HTTPStatus.TOO_MANY_REQUESTS: "Not just now",
}


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, MalformedError):
            error = InvalidError(str(error))
        if isinstance(error, SignInRequiredError):
            return _ask_to_sign_in(request, str(error))
        if not isinstance(error, RefusedError):
            return None
        heading = _HEADINGS.get(error.status, "That cannot be done")
        context = {"heading": heading, "explanation": str(error)}
        return render(request, "site/error.html", context, status=error.status)


def _ask_to_sign_in(request: HttpRequest, reason: str) -> HttpResponse:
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

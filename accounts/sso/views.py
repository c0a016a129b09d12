"""Going to the provider, and coming back."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect import views as openid_views
from csp.decorators import csp_replace
from django.conf import settings
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.sso import failures, links

View = Callable[..., HttpResponse]

# A provider that hangs may hold this many of a process's 32 request threads, and no more.
WAITING_AT_ONCE = 12
_places = threading.BoundedSemaphore(WAITING_AT_ONCE)


def _needs_provider(view: View) -> View:
    @wraps(view)
    def if_there_is_one(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not settings.OIDC_URL:
            raise Http404
        return view(request, **arguments)

    return never_cache(if_there_is_one)


def _calls_provider(view: View) -> View:
    @wraps(view)
    def warily(request: HttpRequest, **arguments: Any) -> HttpResponse:
        next_url = get_next_redirect_url(request)
        if not _places.acquire(blocking=False):
            return failures.not_answering(request, "too many are waiting for it", next_url)
        try:
            return view(request, **arguments)
        except (OSError, KeyError) as error:  # No answer, or one that lacks a part.
            return failures.not_answering(request, error, next_url)
        finally:
            _places.release()

    return _needs_provider(warily)


def _go(request: HttpRequest, process: str, **options: Any) -> HttpResponse:
    provider = get_adapter().get_provider(request, settings.OIDC_PROVIDER_ID)
    to: HttpResponse = provider.redirect(
        request, process, get_next_redirect_url(request), **options
    )
    return to


@login_not_required
@require_GET
@_calls_provider
def sign_in(request: HttpRequest) -> HttpResponse:
    """By a link, as browsers would hold a form, and its redirects, to the CSP's `form-action`."""
    if request.user.is_authenticated:
        return redirect(get_next_redirect_url(request) or "/")
    return _go(request, AuthProcess.LOGIN, data={"time_zone": request.GET.get("time_zone", "")})


@login_required
@require_GET
@_calls_provider
def confirm(request: HttpRequest) -> HttpResponse:
    """`max_age` tells the provider not to rely on an earlier sign-in."""
    return _go(request, AuthProcess.REDIRECT, auth_params={"max_age": 0})


@login_required
@require_GET
@_needs_provider
def offer_to_confirm(request: HttpRequest) -> HttpResponse:
    next_url = get_next_redirect_url(request) or "/accounts/"
    if links.is_confirmed(request):
        return redirect(next_url)
    return render(request, "socialaccount/confirm.html", {"next_url": next_url})


@login_required
@require_POST
@_calls_provider
def link(request: HttpRequest) -> HttpResponse:
    return _go(request, AuthProcess.CONNECT)


callback = _calls_provider(openid_views.callback)
choose_name = _needs_provider(allauth_views.signup)
# Its form leads to the provider, who may pass the browser on to any other host. The password is
# asked for first, or the page that asks for it would need the same leave.
manage_link = csp_replace({"form-action": None})(
    _needs_provider(reauthentication_required(allauth_views.connections))
)

"""Puts each request in its player's language, and lets the player choose it."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts import languages
from accounts.sessions import account_of
from common.errors import InvalidError
from common.links import is_api
from frontend.stamps import open_to_guests


class LanguageMiddleware:
    """Django's `LocaleMiddleware` knows of no account, nor of a default other than its fallback."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = request.headers.get("Accept-Language", "")
        language = languages.of_visit(None, request.COOKIES, asked)
        with suppress(DatabaseError):  # The view meets it too, and has the right answer to it.
            if account := account_of(request):
                language = languages.of_visit(account, request.COOKIES, asked)
                if asked and not is_api(request):
                    languages.note_browsing(account, language)
        translation.activate(language)
        request.LANGUAGE_CODE = language
        response = self.get_response(request)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        response.headers.setdefault("Content-Language", language)
        return response


def cache_key(key: str, prefix: str, version: int) -> str:
    """So that no `{% cache %}` can show one language's words in another's page."""
    return f"{prefix}:{version}:{translation.get_language()}:{key}"


@login_not_required
@open_to_guests
@require_http_methods(["GET", "HEAD", "POST"])
def choose_language(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = "/"
    if request.method != "POST":
        return render(request, "site/language.html", {"back": back})
    language = request.POST.get("language", "")  # Empty to follow the browser.
    if language and not languages.is_offered(language):
        raise InvalidError(gettext("This site does not have that language."))
    if account := account_of(request):
        languages.choose(account, language)
    response = HttpResponseRedirect(back)
    if language:  # For an account too, so that signing out does not change the language.
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response

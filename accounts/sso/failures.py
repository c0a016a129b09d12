"""What a player sees when the provider does not sign them in."""

import logging
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


def about_provider(sentence: str) -> str:
    return sentence % {"provider": settings.OIDC_NAME}


def _page(request: HttpRequest, why: str, status: int, next_url: str | None) -> HttpResponse:
    context = {"why": about_provider(why), "next_url": next_url}
    return render(request, "socialaccount/authentication_error.html", context, status=status)


def not_answering(request: HttpRequest, cause: object, next_url: str | None) -> HttpResponse:
    logger.warning("The provider at PATIENCE_OIDC_URL is not answering: %r", cause)
    why = _("%(provider)s is not answering. Try again in a few minutes.")
    return _page(request, why, HTTPStatus.SERVICE_UNAVAILABLE, next_url)


def refused(request: HttpRequest, cause: object, next_url: str | None) -> HttpResponse:
    logger.warning("The provider refused a sign-in. Check the PATIENCE_OIDC settings: %r", cause)
    why = _("%(provider)s did not let you in. If it happens again, tell the organiser.")
    return _page(request, why, HTTPStatus.FORBIDDEN, next_url)


def cancelled(request: HttpRequest, next_url: str | None) -> HttpResponse:
    why = _("Permission was not given at %(provider)s, so nothing was done.")
    return _page(request, why, HTTPStatus.FORBIDDEN, next_url)


def stale(request: HttpRequest) -> HttpResponse:
    why = _("That answer from %(provider)s is too old, or was meant for another browser.")
    return _page(request, why, HTTPStatus.BAD_REQUEST, None)

"""What browsers and crawlers ask for by themselves, and what the site says of itself."""

import textwrap
from importlib import import_module

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from common import identity
from frontend import branding

_FELT = "#0e3a2a"
_SHORT_NAME = 12  # As many letters as fit under an icon.


@login_not_required  # The site can be installed before signing in.
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets the site be installed to a home screen. The icon is safe under any mask."""
    icons = [
        {"src": branding.icon_url(size), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in branding.ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    name = identity.current().name
    body = {
        "id": "/",
        "name": name,
        "short_name": textwrap.wrap(name, _SHORT_NAME, break_long_words=False)[0],
        "description": gettext("Golf and Klondike every day, proven winnable, with a par to beat."),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "categories": ["games"],
        "icons": [{**icon, "type": "image/png"} for icon in icons],
        "shortcuts": [
            {"name": link.label, "url": link.path}
            for link in import_module(settings.NAVIGATION).TABS[1:]
        ],
    }
    return JsonResponse(body, content_type="application/manifest+json")


@login_not_required
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(branding.icon_url())


@login_not_required
@require_safe
def logo(request: HttpRequest, revision: str, shape: str) -> HttpResponse:
    """An old address gives the new logo, as installed apps and reminders still hold it."""
    site = identity.current()
    if revision != site.revision:  # Another process may have heard of an edit first.
        site = identity.refresh()
    if not site.logo:
        return redirect(branding.icon_url())
    keep = "public, max-age=31536000, immutable" if revision == site.revision else "no-cache"
    return HttpResponse(
        branding.logo_png(site, shape), "image/png", headers={"Cache-Control": keep}
    )


@login_not_required
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html")


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Deals are endless, and each costs the solver a search."""
    shut = "/" if settings.MEMBERS_ONLY else "/deal/"
    return HttpResponse(f"User-agent: *\nDisallow: {shut}\n", content_type="text/plain")

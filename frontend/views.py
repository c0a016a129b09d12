"""What browsers and crawlers ask for by themselves."""

from importlib import import_module

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe

_FELT = "#0e3a2a"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets the site be installed to a home screen. The icon is safe under any mask."""
    icons = [
        {"src": static(f"site/app-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    body = {
        "id": "/",
        "name": "Patience Club",
        "short_name": "Patience",
        "description": "Golf and Klondike every day, proven winnable, with a par to beat.",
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


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/app-192.png"))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Deals are endless, and each costs the solver a search."""
    return HttpResponse("User-agent: *\nDisallow: /deal/\n", content_type="text/plain")

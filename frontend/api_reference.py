"""The API's reference: Swagger UI, from the files that django-ninja installs.

They are no static files, as every site would then copy and compress megabytes that few ask for.
"""

from importlib import metadata, resources

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import etag, require_safe

_FILES = {"js": ("swagger-ui-bundle.js", "text/javascript"), "css": ("swagger-ui.css", "text/css")}


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "site/api_reference.html")


@require_safe
@cache_control(no_cache=True)
@etag(lambda request, kind: metadata.version("django-ninja"))
def swagger(request: HttpRequest, kind: str) -> HttpResponse:
    name, content_type = _FILES[kind]
    file = resources.files("ninja") / "static" / "ninja" / name
    return HttpResponse(file.read_bytes(), f"{content_type}; charset=utf-8")

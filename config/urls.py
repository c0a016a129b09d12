from django.contrib import admin
from django.urls import include, path

from config.api import api
from frontend import api_reference

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("frontend.urls")),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    path("", include("coach.urls")),
    path("", include("together.urls")),
    path("api/docs", api_reference.page, name="api_reference"),
    path("api/docs/swagger.js", api_reference.swagger, {"kind": "js"}, name="swagger_js"),
    path("api/docs/swagger.css", api_reference.swagger, {"kind": "css"}, name="swagger_css"),
    path("api/", api.urls),
    path("organiser/", include("organiser.urls")),
    path("admin/", admin.site.urls),
    path("", include("operations.urls")),
]

from django.contrib import admin
from django.urls import include, path

from config.api import api

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("frontend.urls")),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    path("", include("coach.urls")),
    path("", include("together.urls")),
    path("api/", api.urls),
    path("organiser/", include("organiser.urls")),
    path("admin/", admin.site.urls),
    path("", include("operations.urls")),
]

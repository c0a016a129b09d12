from django.urls import path, re_path

from frontend import languages, views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("language/", languages.choose_language, name="language"),
    path("favicon.ico", views.favicon),
    re_path(r"^logo/(\w+)/(192|512|wide)\.png$", views.logo, name="logo"),
    path("about/", views.about, name="about"),
    path("robots.txt", views.robots),
]

"""Allauth's routes for providers, but only those that we use. It finds them by their names."""

from django.urls import path

from accounts.sso import views

urlpatterns = [
    path("", views.manage_link, name="socialaccount_connections"),
    path("link/", views.link, name="sso_link"),
    path("login/", views.sign_in, name="sso_sign_in"),
    path("name/", views.choose_name, name="socialaccount_signup"),
    path("confirm/", views.offer_to_confirm, name="sso_offer_to_confirm"),
    path("confirm/go/", views.confirm, name="sso_confirm"),
    path("<slug:provider_id>/login/callback/", views.callback, name="openid_connect_callback"),
]

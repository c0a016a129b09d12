"""Where allauth's flows meet our rules."""

import logging
from typing import Any
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse

from accounts import renaming, zones
from accounts.models import Player
from accounts.names import name_key

logger = logging.getLogger(__name__)

_MISMATCH = "That name and that password do not go together."


def _on_our_site(url: str) -> str:
    """A link in an email must not take its host from whoever asked for the email."""
    return urljoin(settings.SITE_URL, urlsplit(url).path) if settings.SITE_URL else url


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _MISMATCH,
        "email_password_mismatch": _MISMATCH,
        "incorrect_password": "That is not your password.",
        "enter_current_password": "That is not your password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in ten minutes.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return renaming.check_name(username)

    def save_user(
        self, request: HttpRequest, user: Player, form: BaseForm, commit: bool = True
    ) -> Player:
        super().save_user(request, user, form, commit=False)
        # A browser that names no zone, or one that we do not know, must not stop a sign-up.
        if (zone := form.cleaned_data.get("time_zone")) in zones.zone_names():
            user.time_zone = zone
        if commit:
            with renaming.claiming_name():
                user.save()
        return user

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for every spelling of a name, under whatever host the site is reached."""
        return name_key(credentials.get("username") or credentials.get("email", ""))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_our_site(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_our_site(super().get_email_confirmation_url(request, emailconfirmation))

    def send_mail(self, template_prefix: str, email: str, context_data: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context_data)
        except OSError:
            logger.exception("The mail server did not take a message.")
            messages.error(context.request, "The email could not be sent. Please try again later.")

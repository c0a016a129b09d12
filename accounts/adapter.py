"""Where allauth's flows meet our rules."""

from typing import Any
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_lazy

from accounts import admission, languages, outbox, passwords, renaming, zones
from accounts.directory import verified_email
from accounts.models import Player
from accounts.sso import links
from common import limits
from common.errors import LimitError

_MISMATCH = gettext_lazy("That name and that password do not go together.")
_WRONG_PASSWORD = gettext_lazy("That is not your password.")


def _on_our_site(url: str) -> str:
    """A link in an email must not take its host from whoever asked for the email."""
    return urljoin(settings.SITE_URL, urlsplit(url).path) if settings.SITE_URL else url


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _MISMATCH,
        "email_password_mismatch": _MISMATCH,
        "incorrect_password": _WRONG_PASSWORD,
        "enter_current_password": _WRONG_PASSWORD,
        "too_many_login_attempts": gettext_lazy(
            "Too many wrong passwords. Try again in ten minutes."
        ),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return renaming.check_name(username)

    def save_user(
        self, request: HttpRequest, user: Player, form: BaseForm, commit: bool = True
    ) -> Player:
        super().save_user(request, user, form, commit=False)
        # A browser that names no zone, or one that we do not know, must not stop a sign-up.
        if (zone := form.cleaned_data.get("time_zone")) in zones.zone_names():
            user.time_zone = zone
        # A first mail is written before any page is seen.
        user.browsed_language = get_language() or ""
        if commit:
            with renaming.claiming_name():
                user.save()
                admission.admit(request, user)
        return user

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Player | None:
        """allauth counts wrong passwords for each address, and we for each name."""
        key = passwords.guessing_key(credentials["username"])
        try:
            limits.spend(request, "guess_password", key)
        except LimitError as refusal:
            raise ValidationError(str(refusal), "too_many_login_attempts") from None
        player: Player | None = super().authenticate(request, **credentials)
        if player:
            limits.forget(request, "guess_password", key)
        return player

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, str]]:
        if user.is_authenticated and links.relies_on_provider(user):
            url = reverse("sso_offer_to_confirm")
            return [{"id": "provider", "description": settings.OIDC_NAME, "url": url}]
        return list(super().get_reauthentication_methods(user))

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        return not links.is_confirmed(self.request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_our_site(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_our_site(super().get_email_confirmation_url(request, emailconfirmation))

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        if email.lower() == verified_email(user) and not links.relies_on_provider(user):
            super().send_password_reset_mail(user, email, context)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Under a limit of our own, as allauth's says nothing when it holds a link back."""
        address = emailconfirmation.email_address.email
        try:
            limits.spend(request, "send_confirmation", address)
        except LimitError as refusal:
            messages.warning(request, str(refusal))
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if outbox.has_mail_server():
            advice = gettext("To confirm %(address)s, follow the link that we will email.")
            messages.info(request, advice % {"address": address})

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """The link alone must not do, or whoever has a mistyped address could take the account."""
        if request.user != email_address.user:
            advice = gettext("Sign in as %(name)s, then open the link again.")
            messages.error(request, advice % {"name": email_address.user})
            return False
        return bool(super().confirm_email(request, email_address))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with languages.writing_to(context["user"]):
            message = self.render_mail(template_prefix, email, context)
        outbox.post(context["user"], template_prefix, message)

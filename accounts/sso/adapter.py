"""Where allauth's flows for providers meet our rules."""

import hashlib
import json
from typing import Any

from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import admission, names, renaming, zones
from accounts.models import Player
from accounts.sso import failures, links


def _well_formed(name: object) -> str:
    """Empty for what could be nobody's name here, such as an email address."""
    name = names.tidy(name) if isinstance(name, str) else ""
    try:
        names.validate_name(name)
    except ValidationError:
        return ""
    return name


def _is_known(address: EmailAddress) -> bool:
    return bool(EmailAddress.objects.filter(email=address.email.lower()).exists())


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> Player:
        """A subject is unique only to its issuer, and an operator may move to another issuer."""
        account = sociallogin.account
        identity = {claim: account.extra_data["id_token"][claim] for claim in ("iss", "sub")}
        account.uid = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
        account.extra_data = identity  # The other claims are not ours to keep.
        player: Player = sociallogin.user
        player.username = _well_formed(data.get("username")) or _well_formed(data.get("name"))
        return player

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.state.get("process") != AuthProcess.REDIRECT:
            return
        if sociallogin.is_existing and sociallogin.user == request.user:
            links.note_confirmed(request)
        else:
            refusal = _("That is not the %(provider)s account that is linked to this one.")
            messages.error(request, failures.about_provider(refusal))

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return True

    def is_auto_signup_allowed(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """Someone whose name or address is known may be a member already, and is asked."""
        try:
            renaming.check_name(sociallogin.user.username)
        except ValidationError:
            return False
        return not any(map(_is_known, sociallogin.email_addresses))

    def save_user(
        self, request: HttpRequest, sociallogin: SocialLogin, form: BaseForm | None = None
    ) -> Player:
        player: Player = sociallogin.user
        player.set_unusable_password()
        if form:
            player.username = form.cleaned_data["username"]
        if (zone := sociallogin.state["data"]["time_zone"]) in zones.zone_names():
            player.time_zone = zone
        sociallogin.email_addresses = [
            each for each in sociallogin.email_addresses if each.verified and not _is_known(each)
        ]
        with renaming.claiming_name():
            sociallogin.save(request)
            admission.admit(request, player, vouched_for=True)
        return player

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("socialaccount_connections")

    def validate_disconnect(self, account: SocialAccount, accounts: object) -> None:
        if not links.has_password(account.user):
            raise ValidationError(_("You would have no other way to sign in."))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: object,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        state = (extra_context or {}).get("state")
        if request.GET.get("error") == "access_denied":  # Some providers send it with no state.
            page = failures.cancelled(request, state and state.get("next"))
        elif state is None:
            page = failures.stale(request)
        elif isinstance(exception, OSError):  # As all of requests' errors are.
            page = failures.not_answering(request, exception, state.get("next"))
        else:
            cause = exception or request.GET.get("error")
            page = failures.refused(request, cause, state.get("next"))
        raise ImmediateHttpResponse(page)

"""Signing up, and getting back in with a recovery code."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.forms import ReauthenticateForm
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import limits, notices, passwords
from accounts.forms import RecoverForm, SignUpForm
from accounts.models import Player
from accounts.names import name_key
from accounts.sessions import signed_in_player
from accounts.views.base import AccountFormView, RefusableFormView
from accounts.views.invitations import accept_if_invited

# A new code stays in the session, where its owner can see it, until they say it is saved.
UNSAVED_CODE = "unsaved_recovery_code"


def _give_code(request: HttpRequest, player: Player) -> str:
    code = request.session[UNSAVED_CODE] = passwords.new_recovery_code(player)
    return code


def unsaved_code(request: HttpRequest) -> str | None:
    code = request.session.get(UNSAVED_CODE)
    return code if code and passwords.is_recovery_code(signed_in_player(request), code) else None


class SignUp(RefusableFormView, allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if not form.cleaned_data["email"]:
            self._offer_code(self.user)
        accept_if_invited(self.request, self.user, self.get_next_url() or "")
        return response

    def _offer_code(self, player: Player) -> None:
        code = _give_code(self.request, player)
        messages.info(
            self.request, f"Keep this recovery code, in case you lose your password: {code}"
        )
        text = "Save your recovery code. Without an email, it is your only way back in."
        notices.notify(player, "recovery_code", None, reverse("accounts:recovery_code"), text)


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class Recover(RefusableFormView):
    template_name = "accounts/recover.html"
    form_class = RecoverForm

    def form_valid(self, form: RecoverForm) -> HttpResponse:
        given = form.cleaned_data
        limits.spend(self.request, "recover", name_key(given["username"]))
        player = passwords.recover(given["username"], given["code"], given["password1"])
        auth.login(self.request, player)
        _give_code(self.request, player)
        messages.success(
            self.request, "Your password is changed. That code is spent: here is a new one."
        )
        return redirect("accounts:recovery_code")


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class RecoveryCode(AccountFormView):
    template_name = "accounts/recovery_code.html"
    form_class = ReauthenticateForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(code=unsaved_code(self.request), **kwargs)

    def form_valid(self, form: ReauthenticateForm) -> HttpResponse:
        _give_code(self.request, self.player)
        return redirect("accounts:recovery_code")


@require_POST
@login_required
def code_saved(request: HttpRequest) -> HttpResponse:
    request.session.pop(UNSAVED_CODE, None)
    notices.withdraw(signed_in_player(request), "recovery_code", None)
    return redirect("accounts:account")

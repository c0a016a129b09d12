"""Signing up, and getting back in with a recovery code."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.forms import ReauthenticateForm
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import admission, passwords, recovery
from accounts.forms import RecoverForm, SignUpForm
from accounts.names import name_key
from accounts.sessions import signed_in_player
from accounts.views.base import AccountFormView, RefusableFormView
from accounts.views.friend_links import accept_if_invited
from common import limits


class SignUp(RefusableFormView, allauth_views.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        if settings.OIDC_URL:
            return redirect(self.passthrough_next_url(reverse("account_login")))
        context = {"why_not": admission.why_not(self.request)}
        return render(self.request, self.template_name_signup_closed, context, status=403)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        accept_if_invited(self.request, self.user, self.get_next_url() or "")
        return response


@method_decorator([login_not_required, sensitive_post_parameters(), never_cache], name="dispatch")
class Recover(RefusableFormView):
    template_name = "accounts/recover.html"
    form_class = RecoverForm

    def get_initial(self) -> dict[str, Any]:
        """An organiser's link fills these in."""
        return {name: self.request.GET.get(name) for name in ("username", "code")}

    def form_valid(self, form: RecoverForm) -> HttpResponse:
        given = form.cleaned_data
        limits.spend(self.request, "recover", name_key(given["username"]))
        player = passwords.recover(given["username"], given["code"], given["password1"])
        auth.login(self.request, player)
        recovery.give_code(self.request, player)
        messages.success(
            self.request,
            gettext("Your password is changed. That code is spent: here is a new one."),
        )
        return redirect("accounts:recovery_code")


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class RecoveryCode(AccountFormView):
    template_name = "accounts/recovery_code.html"
    form_class = ReauthenticateForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        recovery.ensure_way_back(self.request, self.player)
        code = recovery.unsaved_code(self.request, self.player)
        return super().get_context_data(code=code, **kwargs)

    def form_valid(self, form: ReauthenticateForm) -> HttpResponse:
        recovery.give_code(self.request, self.player)
        return redirect("accounts:recovery_code")


@require_POST
@login_required
def code_saved(request: HttpRequest) -> HttpResponse:
    recovery.mark_saved(request, signed_in_player(request))
    return redirect("accounts:account")

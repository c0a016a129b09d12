"""The pages on which a player makes and revokes personal tokens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts import tokens
from accounts.forms import PlayerForm
from accounts.models import Scope, Token
from accounts.sessions import signed_in_player
from accounts.views.base import AccountFormView


class TokenForm(PlayerForm):
    name = forms.CharField(label=gettext_lazy("What is it for?"), max_length=Token.LONGEST_NAME)
    read = forms.BooleanField(
        label=gettext_lazy("Read your games, boards and clubs"), required=False, initial=True
    )
    play = forms.BooleanField(
        label=gettext_lazy("Play as you"),
        help_text=gettext_lazy(
            "A daily or a contest that it plays is a bot’s. It uses up your one run, and earns no "
            "rank, points or streak."
        ),
        required=False,
    )


class Tokens(AccountFormView):
    template_name = "accounts/tokens.html"
    form_class = TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.player.tokens.all(), **kwargs)

    def form_valid(self, form: TokenForm) -> HttpResponse:
        scopes = [scope for scope in Scope.values if form.cleaned_data[scope]]
        token = tokens.make(self.player, form.cleaned_data["name"], scopes)
        # This answer is kept for a repeat of the form, so the secret must not be in it.
        return redirect("accounts:token", token.pk)


@require_GET
@never_cache
@login_required
def show_once(request: HttpRequest, token_id: int) -> HttpResponse:
    token = signed_in_player(request).tokens.filter(pk=token_id).first()
    if token is None:  # Back, after revoking it.
        return redirect("accounts:tokens")
    return render(request, "accounts/token.html", {"token": token, "secret": tokens.reveal(token)})


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := signed_in_player(request).tokens.filter(pk=token_id).first():
        tokens.revoke(token)
        messages.success(request, gettext("“%(name)s” no longer works.") % {"name": token.name})
    return redirect("accounts:tokens")

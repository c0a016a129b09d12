"""The account page, and the changes that it leads to."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from accounts import blocks, forms, moderation, recovery, renaming, zones
from accounts.models import Player
from accounts.sessions import signed_in_player
from accounts.sso import links
from accounts.views.base import AccountFormView
from common import exports, limits
from common.streaming import StreamedText


@require_GET
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    address = EmailAddress.objects.filter(user=player).order_by("-verified").first()
    context = {
        "address": address,
        "email_unconfirmed": bool(address and not address.verified),
        "code_unsaved": bool(recovery.unsaved_code(request, player)),
        "has_password": links.has_password(player),
        "is_linked": links.is_linked(player),
        "zone_pending": zones.pending_change_at(player),
        "blocked": blocks.blocked_by(player).count(),
        "tables": exports.table_labels(),
    }
    return render(request, "accounts/account.html", context)


class Rename(AccountFormView):
    template_name = "accounts/rename.html"
    form_class = forms.RenameForm

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.player.username}

    def form_valid(self, form: forms.RenameForm) -> HttpResponse:
        if form.has_changed():
            limits.spend(self.request, "rename")
            renaming.rename(self.player, form.cleaned_data["username"])
        return self.done(gettext("You are now %(name)s.") % {"name": self.player})


class Zone(AccountFormView):
    template_name = "accounts/zone.html"
    form_class = forms.ZoneForm

    def get_initial(self) -> dict[str, Any]:
        return {"time_zone": self.player.time_zone}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            today=zones.today(self.player),
            zone=zones.current_zone(self.player),
            allowed_at=zones.next_change_allowed_at(self.player),
            **kwargs,
        )

    def form_valid(self, form: forms.ZoneForm) -> HttpResponse:
        zones.change_zone(self.player, form.cleaned_data["time_zone"])
        if zones.pending_change_at(self.player):
            news = gettext("Your time zone is %(zone)s from your next midnight.")
        else:
            news = gettext("Your time zone is %(zone)s.")
        return self.done(news % {"zone": self.player.time_zone})


class Visibility(AccountFormView):
    template_name = "accounts/visibility.html"
    form_class = forms.VisibilityForm

    def get_initial(self) -> dict[str, Any]:
        return {"visibility": self.player.visibility}

    def form_valid(self, form: forms.VisibilityForm) -> HttpResponse:
        self.player.visibility = form.cleaned_data["visibility"]
        self.player.save(update_fields=["visibility"])
        if self.player.visibility == Player.Visibility.EVERYONE:
            return self.done(gettext("Your profile is for everyone."))
        return self.done(gettext("Your profile is for friends only."))


class MarkAsBot(AccountFormView):
    """One way only: otherwise a program's results could be brought back onto the boards."""

    template_name = "accounts/bot.html"
    form_class = forms.BotForm

    def form_valid(self, form: forms.BotForm) -> HttpResponse:
        moderation.mark_as_bot(self.player)
        return self.done(gettext("This account is now marked as a bot."))


def _asks_provider(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and links.relies_on_provider(request.user)


# Before the form is shown, as what was typed in it would not survive the trip to the provider.
_provider_first = reauthentication_required(enabled=_asks_provider)
email = _provider_first(allauth_views.email)


@method_decorator([sensitive_post_parameters(), _provider_first], name="dispatch")
class Delete(AccountFormView):
    template_name = "accounts/delete.html"

    def get_form_class(self) -> type[Form]:
        return forms.PlayerForm if _asks_provider(self.request) else ReauthenticateForm

    def form_valid(self, form: Form) -> HttpResponse:
        player = self.player
        auth.logout(self.request)
        moderation.delete_account(player)
        return self.done(gettext("Your account has been deleted. Thank you for playing."), to="/")


@require_GET
@never_cache
@login_required
def export(request: HttpRequest, table: str | None = None) -> StreamedText:
    """Everything as JSON, or one table as CSV."""
    if table and table not in exports.table_names():
        raise Http404
    limits.spend(request, "export")
    player = signed_in_player(request)
    if table:
        name, kind, pieces = f"{table}.csv", "text/csv", exports.as_csv(player, table)
    else:
        name, kind, pieces = "export.json", "application/json", exports.as_json(player)
    headers = {"Content-Disposition": content_disposition_header(True, f"patience-club-{name}")}
    return StreamedText(pieces, f"{kind}; charset=utf-8", headers=headers)

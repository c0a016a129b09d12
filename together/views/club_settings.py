"""Founding a club, and what its owner can change later."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from together.clubs import membership, rulebook
from together.clubs.forms import ClubForm
from together.clubs.schedule import Schedule
from together.models import Club
from together.views import common


class New(common.MakingView):
    template_name = "together/new_club.html"
    form_class = ClubForm

    def form_valid(self, form: ClubForm) -> HttpResponse:
        rules = form.rules()
        club = membership.found(self.player, form.cleaned_data["name"], rules.games[0], rules)
        return redirect("together:club_members", club.pk)


class Settings(common.MakingView):
    template_name = "together/club_settings.html"
    form_class = ClubForm

    @cached_property
    def club(self) -> Club:
        player, club = common.open_club(self.request, self.kwargs["key"])
        membership.check_is_owner(player, club)
        return club

    @cached_property
    def coming(self) -> rulebook.Coming:
        return rulebook.coming(self.club)

    def get_initial(self) -> dict[str, Any]:
        return ClubForm.initial_for(self.club.name, self.coming.rules)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        present = Schedule(self.club).rules_of(self.coming.season - 1)
        return super().get_context_data(club=self.club, coming=self.coming, present=present, **more)

    @transaction.atomic
    def form_valid(self, form: ClubForm) -> HttpResponse:
        rules, said = rulebook.checked(form.rules()), _("Saved.")
        membership.rename(self.player, self.club, form.cleaned_data["name"])
        if rules != self.coming.rules:
            season = membership.change_rules(self.player, self.club, rules)
            said = _("Saved. These rules apply from season %(season)d.") % {"season": season}
        messages.success(self.request, said)
        return redirect("together:club_settings", self.club.pk)

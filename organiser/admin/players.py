from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import NameReport, Player
from accounts.sessions import signed_in_player
from organiser import powers

_COLUMNS = ("username", "is_active", "is_bot", "is_guest", "date_joined", "last_login")


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    """Players change by actions alone, as the boards and the sockets must hear of it."""

    list_display = _COLUMNS
    list_filter = ["is_active", "is_bot", "is_guest", "is_staff"]
    search_fields = ["username"]
    fields = readonly_fields = (*_COLUMNS, "is_staff", "time_zone", "visibility")
    actions = ["ban", "unban", "mark_as_bot", "mark_as_human", "replace_name"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def view_on_site(self, player: Player) -> str:
        return "" if player.is_guest else reverse("organiser:member", args=[player.pk])

    def _others(self, request: HttpRequest, players: QuerySet[Player]) -> list[Player]:
        chosen = [player for player in players if player != request.user]
        self.message_user(request, gettext("Done: %(count)d.") % {"count": len(chosen)})
        return chosen

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._others(request, players):
            powers.set_banned(signed_in_player(request), player, True)

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._others(request, players):
            powers.set_banned(signed_in_player(request), player, False)

    @admin.action(description=_("Mark as a bot"), permissions=["change"])
    def mark_as_bot(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._others(request, players):
            powers.set_bot(signed_in_player(request), player, True)

    @admin.action(description=_("Remove the bot mark"), permissions=["change"])
    def mark_as_human(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._others(request, players):
            powers.set_bot(signed_in_player(request), player, False)

    @admin.action(description=_("Replace the name"), permissions=["change"])
    def replace_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._others(request, players):
            powers.rename(signed_in_player(request), player)


@admin.register(NameReport)
class NameReportAdmin(admin.ModelAdmin[NameReport]):
    list_display = ["name", "player", "reason", "reporter", "created_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["player", "reporter"]
    readonly_fields = ["name", "player", "reason", "reporter", "created_at", "handled"]
    ordering = ["handled", "-created_at"]
    actions = ["replace_name", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: NameReport | None = None) -> bool:
        return False

    @admin.action(description=_("Replace the name"), permissions=["change"])
    def replace_name(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        for report in reports:
            powers.settle_report(signed_in_player(request), report, replace=True)

    @admin.action(description=_("Let it stand"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        for report in reports:
            powers.settle_report(signed_in_player(request), report, replace=False)

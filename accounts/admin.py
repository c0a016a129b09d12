from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import moderation, renaming
from accounts.models import NameReport, Player

_COLUMNS = ("username", "is_active", "is_bot", "is_guest", "date_joined", "last_login")

admin.site.site_header = admin.site.site_title = "Patience Club admin"
# Admins sign in through the site's own form, and so under its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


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

    def _each(self, request: HttpRequest, players: QuerySet[Player], done: str) -> list[Player]:
        """The chosen players, other than the admin, with the deed logged against each."""
        chosen = [player for player in players if player != request.user]
        for player in chosen:
            self.log_change(request, player, done)
        self.message_user(request, f"{done}: {len(chosen)}.")
        return chosen

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._each(request, players, "Banned"):
            moderation.ban(player)

    @admin.action(description="Lift the ban", permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._each(request, players, "Ban lifted"):
            moderation.unban(player)

    @admin.action(description="Mark as a bot", permissions=["change"])
    def mark_as_bot(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._each(request, players, "Marked as a bot"):
            moderation.mark_as_bot(player)

    @admin.action(description="Remove the bot mark", permissions=["change"])
    def mark_as_human(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._each(request, players, "Bot mark removed"):
            moderation.mark_as_bot(player, is_bot=False)

    @admin.action(description="Replace the name", permissions=["change"])
    def replace_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._each(request, players, "Name replaced"):
            renaming.take_name_away(player)


@admin.register(NameReport)
class NameReportAdmin(admin.ModelAdmin[NameReport]):
    list_display = ["name", "player", "reason", "reporter", "created_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["player", "reporter"]
    readonly_fields = ["name", "player", "reason", "reporter", "created_at"]
    ordering = ["handled", "-created_at"]
    actions = ["replace_name", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Replace the name", permissions=["change"])
    def replace_name(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        chosen = reports.select_related("player")
        for player in {each.player for each in chosen if each.name == each.player.username}:
            renaming.take_name_away(player)
        reports.update(handled=True)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        reports.update(handled=True)

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from coach.models import Flag
from leaderboards import rebuilding


@admin.register(Flag)
class FlagAdmin(admin.ModelAdmin[Flag]):
    list_display = ["game__player", "game__round", "ms_a_move", "created_at", "handled", "replay"]
    list_filter = ["handled"]
    list_select_related = ["game__player", "game__round"]
    ordering = ["handled", "-created_at"]
    readonly_fields = ["game", "ms_a_move", "created_at"]
    actions = ["strike", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["coach.change_flag", "leaderboards.change_result"])

    def replay(self, flag: Flag) -> str:
        return format_html('<a href="{}">Watch</a>', reverse("coach:replay", args=[flag.game_id]))

    @admin.action(description="Strike from boards, points and streaks", permissions=["strike"])
    def strike(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        rebuilding.set_struck([flag.game for flag in flags], True)
        self._close(request, flags, "Struck")

    @admin.action(description="Let the runs stand", permissions=["change"])
    def dismiss(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._close(request, flags, "Left standing")

    def _close(self, request: HttpRequest, flags: QuerySet[Flag], ruling: str) -> None:
        for flag in flags:
            self.log_change(request, flag, ruling)
        self.message_user(request, f"{ruling}: {flags.update(handled=True)}.")

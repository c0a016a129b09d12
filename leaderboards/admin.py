from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from leaderboards import rebuilding
from leaderboards.models import Result


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin[Result]):
    """Results follow from games, so they are struck or restored, and never edited."""

    list_display = ["player", "solitaire", "day", "won", "total", "hints", "ms", "points", "struck"]
    list_filter = ["solitaire", "struck", "won"]
    list_select_related = ["player", "round"]
    search_fields = ["^player__username", "=day"]
    search_help_text = "The start of a player's name, a date such as 2026-12-25, or both."
    readonly_fields = [field.name for field in Result._meta.fields]
    show_full_result_count = False
    actions = ["strike", "restore"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    @admin.action(description="Strike from boards, points and streaks", permissions=["change"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_struck(request, results, struck=True)

    @admin.action(description="Restore struck results", permissions=["change"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_struck(request, results, struck=False)

    def _set_struck(self, request: HttpRequest, results: QuerySet[Result], *, struck: bool) -> None:
        chosen, done = list(results.select_related("game")), "Struck" if struck else "Restored"
        for result in chosen:
            self.log_change(request, result, done)
        rebuilding.set_struck((result.game for result in chosen), struck)
        self.message_user(request, f"{done}: {len(chosen)}.")

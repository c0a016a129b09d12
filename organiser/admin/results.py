from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.sessions import signed_in_player
from leaderboards.models import Result
from organiser import powers


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin[Result]):
    """Results follow from games, so they are struck or restored, and never edited."""

    list_display = ["player", "solitaire", "day", "won", "total", "hints", "ms", "points", "struck"]
    list_filter = ["solitaire", "struck", "won"]
    list_select_related = ["player", "round"]
    search_fields = ["^player__username", "=day"]
    search_help_text = _("The start of a player's name, a date such as 2026-12-25, or both.")
    readonly_fields = [field.name for field in Result._meta.fields]
    show_full_result_count = False
    actions = ["strike", "restore"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    @admin.action(description=_("Strike from boards, points and streaks"), permissions=["change"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_struck(request, results, struck=True)

    @admin.action(description=_("Restore struck results"), permissions=["change"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_struck(request, results, struck=False)

    def _set_struck(self, request: HttpRequest, results: QuerySet[Result], *, struck: bool) -> None:
        games = [result.game for result in results.select_related("game__player", "game__round")]
        powers.set_struck(signed_in_player(request), games, struck)
        self.message_user(request, gettext("Done: %(count)d.") % {"count": len(games)})

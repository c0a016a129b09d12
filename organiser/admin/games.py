"""Games can be looked up but not edited: their log is the truth. Dailies stay secret even here."""

from django.contrib import admin
from django.http import HttpRequest

from games.models import Game


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    list_display = ["id", "player", "round", "status", "total", "ms", "created_at"]
    list_filter = ["status"]
    list_select_related = ["player", "round"]
    search_fields = ["=player__username"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

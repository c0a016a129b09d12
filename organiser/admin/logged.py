from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts.sessions import signed_in_player
from organiser import log

Row = TypeVar("Row", bound=Model)


class LoggedAdmin(admin.ModelAdmin[Row]):
    """For rows that belong to a player, and that Django's own forms edit and delete."""

    kind: log.Kind
    player_field: str

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def _record(self, request: HttpRequest, row: Row) -> None:
        log.record(signed_in_player(request), self.kind, getattr(row, self.player_field), str(row))

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            self._record(request, obj)

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        self._record(request, obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Row]) -> None:
        for row in queryset:
            self.delete_model(request, row)

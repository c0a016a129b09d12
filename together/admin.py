"""A club's name is the only free text in this app, so clubs are what an admin may need to mend."""

from django.contrib import admin
from django.http import HttpRequest

from together.models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ["name", "owner", "solitaire", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    fields = ["name", "owner", "solitaire", "first_day"]
    readonly_fields = ["owner", "solitaire", "first_day"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

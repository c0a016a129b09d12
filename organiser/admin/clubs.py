"""A club's name is free text, which an admin may need to mend."""

from django.contrib import admin

from organiser.admin.logged import LoggedAdmin
from organiser.log import Kind
from together.models import Club


@admin.register(Club)
class ClubAdmin(LoggedAdmin[Club]):
    kind, player_field = Kind.CLUB_EDITED, "owner"
    list_display = ["name", "owner", "solitaire", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    fields = ["name", "owner", "solitaire", "first_day"]
    readonly_fields = ["owner", "solitaire", "first_day"]

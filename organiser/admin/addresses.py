from importlib import import_module

from allauth.account.models import EmailAddress
from django.contrib import admin

from organiser.admin.logged import LoggedAdmin
from organiser.log import Kind

import_module("allauth.account.admin")
admin.site.unregister(EmailAddress)  # allauth's own page would log nothing.


@admin.register(EmailAddress)
class AddressAdmin(LoggedAdmin[EmailAddress]):
    kind, player_field = Kind.SIGN_IN_EDITED, "user"
    list_display = ["email", "user", "verified"]
    list_select_related = ["user"]
    search_fields = ["email", "user__username"]
    fields = ["user", "email", "verified"]
    readonly_fields = ["user"]

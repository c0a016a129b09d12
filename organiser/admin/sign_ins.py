"""A player's addresses, and their link to the sign-in provider."""

from importlib import import_module

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin

from organiser.admin.logged import LoggedAdmin
from organiser.log import Kind

import_module("allauth.account.admin")
import_module("allauth.socialaccount.admin")
# allauth's own pages would log nothing. The provider is a setting, and its tokens are not kept.
admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])


@admin.register(EmailAddress)
class AddressAdmin(LoggedAdmin[EmailAddress]):
    kind, player_field = Kind.SIGN_IN_EDITED, "user"
    list_display = ["email", "user", "verified"]
    list_select_related = ["user"]
    search_fields = ["email", "user__username"]
    fields = ["user", "email", "verified"]
    readonly_fields = ["user"]


@admin.register(SocialAccount)
class LinkAdmin(LoggedAdmin[SocialAccount]):
    """A link can be undone here. Only its player can make one."""

    kind, player_field = Kind.SIGN_IN_EDITED, "user"
    list_display = ["user", "date_joined", "last_login"]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    fields = readonly_fields = ("user", "extra_data", "date_joined", "last_login")

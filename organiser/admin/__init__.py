"""Django's admin, for looking things up and for acting on many at once.

It changes players only through `organiser.powers`, or else with a line in the log.
"""

from importlib import import_module

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.functional import lazy

from common import identity
from organiser.admin import clubs, flags, games, players, results, sign_ins

__all__ = ["clubs", "flags", "games", "players", "results", "sign_ins"]

admin.site.site_header = admin.site.site_title = lazy(lambda: identity.current().name, str)()
admin.site.site_url = "/organiser/"
# Admins sign in through the site's own form, and so under its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
import_module("django.contrib.auth.admin")
admin.site.unregister(Group)  # No page could put anyone in one.

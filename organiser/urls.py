from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.sessions import signed_in_player
from common.errors import ForbiddenError
from organiser.views import invitations, members, reports, site

View = Callable[..., HttpResponseBase]


def _for_organisers(view: View) -> View:
    """Staff with only some of Django's permissions are not enough: a backup holds every secret."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        player = signed_in_player(request)
        if not (player.is_staff and player.is_superuser):
            raise ForbiddenError(gettext("This page is for the site’s organisers."))
        return view(request, **arguments)

    return guarded


_ROUTES: list[tuple[str, View, str]] = [
    ("", site.overview, "overview"),
    ("site/", site.edit, "site"),
    ("log/", site.deeds, "log"),
    ("backup/", site.backup, "backup"),
    ("backup.zip", site.download_backup, "download_backup"),
    ("invitations/", invitations.listing, "invitations"),
    ("invitations/<int:number>/", invitations.one, "invitation"),
    ("members/", members.listing, "members"),
    ("members/<int:number>/", members.one, "member"),
    ("members/<int:number>/name/", members.rename, "rename"),
    ("members/<int:number>/way-back/", members.way_back, "way_back"),
    ("members/<int:number>/ban/", members.ban, "ban"),
    ("members/<int:number>/unban/", members.unban, "unban"),
    ("members/<int:number>/restore/<int:round_id>/", members.restore, "restore"),
    ("members/<int:number>/delete/", members.delete, "delete"),
    ("reports/", reports.listing, "reports"),
    ("reports/names/<int:number>/", reports.settle_name, "settle_name"),
    ("reports/runs/<uuid:game_id>/", reports.settle_flag, "settle_flag"),
]

app_name = "organiser"
urlpatterns = [path(route, _for_organisers(view), name=name) for route, view, name in _ROUTES]

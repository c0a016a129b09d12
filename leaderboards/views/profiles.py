from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import directory, friends, zones
from accounts.models import Player
from accounts.sessions import account_of
from frontend.calendars import Month, month_after, month_before
from leaderboards import comparing, profiles, trophies
from leaderboards.views.queries import month_shown

RECENT_RESULTS = 8


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    viewer, owner = account_of(request), directory.find_player(username)
    relation = friends.relation(viewer, owner) if viewer else None
    context: dict[str, Any] = {"owner": owner, "relation": relation}
    if not directory.may_see_profile(viewer, owner):
        context["parted"] = viewer and not friends.may_ask(viewer, owner)
        return render(request, "leaderboards/profile.html", context, status=403)
    if viewer and relation is friends.Relation.FRIENDS:
        standing = comparing.compare(viewer, [owner])[1]
    else:
        standing = comparing.compare(owner, [])[0]
    recent = owner.results.filter(day__isnull=False).select_related("round__deal")
    context |= {
        "standing": standing,
        "month": _month(request, standing),
        "shelf": trophies.shelf(owner),
        "records": profiles.records(owner),
        "recent": recent.order_by("-day", "solitaire")[:RECENT_RESULTS],
    }
    return render(request, "leaderboards/profile.html", context)


def _month(request: HttpRequest, standing: comparing.Standing) -> Month:
    owner: Player = standing.player
    today = zones.today(owner)
    first = month_shown(request, today)
    return Month(
        first,
        profiles.calendar_days(owner, standing.headline, first),
        today,
        f"?month={month_before(first):%Y-%m}" if standing.headline.first_day < first else "",
        f"?month={month_after(first):%Y-%m}" if month_after(first) <= today else "",
    )

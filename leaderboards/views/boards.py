"""The boards of points and of streaks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.sessions import account_of
from common.links import path_to
from engine import SOLITAIRES
from leaderboards import boards, days, periods
from leaderboards.streaks import KINDS
from leaderboards.views.listing import among, listing, navigation


@require_safe
def points(request: HttpRequest, solitaire: str, name: str) -> HttpResponse:
    period = periods.find(name, zones.today(account_of(request)))
    board = boards.points_board(solitaire, period.name, among(request))
    paths = {each: path_to("leaderboards:points", each, name) for each in SOLITAIRES}
    context = navigation(request, solitaire, period.kind, paths) | {
        "period": period,
        "rows_template": "leaderboards/rows/points.html",
        "listing": listing(request, board),
    }
    if period.kind != periods.ALL_TIME:
        before, after = periods.neighbours(period)
        context |= {"previous": before, "next": after if days.has_opened(after.first) else None}
    return render(request, "leaderboards/points.html", context)


@require_safe
def streaks(request: HttpRequest, kind: str) -> HttpResponse:
    longest = request.GET.get("order") == "longest"
    board = boards.streak_board(kind, longest=longest, among=among(request))
    paths = {each: path_to("leaderboards:streaks", each) for each in KINDS}
    context = navigation(request, kind, "streaks", paths)
    context |= {"longest": longest, "listing": listing(request, board)}
    context["rows_template"] = "leaderboards/rows/streaks.html"
    return render(request, "leaderboards/streaks.html", context)

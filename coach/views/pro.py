"""Watching the pro's run of a deal, found by its daily or by a game of one's own."""

from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from coach import access, frames
from coach.audit import publishing
from common.errors import NotFoundError
from games import pro
from games.access import check_may_study_deal
from games.models import Deal


@require_safe
@never_cache
def of_daily(request: HttpRequest, solitaire: str, day: date) -> HttpResponse:
    return _watch(request, publishing.daily_on(solitaire, day).deal)


@require_safe
@never_cache
def of_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _watch(request, access.reviewable_game(current_player(request), game_id).deal)


def _watch(request: HttpRequest, deal: Deal) -> HttpResponse:
    """The page, or with `?frames` what its viewer steps through."""
    check_may_study_deal(current_player(request), deal)
    if not deal.pro_line:
        raise NotFoundError(gettext("The pro has not played that deal."))
    if "frames" in request.GET:
        run = frames.Playback(gettext("The whole run"), frames.of_log(deal, pro.entries(deal)))
        return JsonResponse(run._asdict())
    return render(request, "coach/pro.html", {"deal": deal})

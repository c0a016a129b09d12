"""An ended run's standing, and the page and picture that pass it on."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts import languages, zones
from accounts.sessions import account_of
from common import identity
from common.catalogues import ENGLISH
from common.errors import NotFoundError
from common.links import site_url
from engine import SOLITAIRES
from games import access
from leaderboards import boards, share_picture, sharing, streaks, trophies
from leaderboards.models import Result
from leaderboards.streak_rules import EARNED


@require_safe
@never_cache
def standing(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """A fragment, for the table's result panel."""
    game = access.own_game(account_of(request), game_id)
    results = Result.objects.filter(round__race=None).select_related("player", "round__deal")
    result = results.filter(game=game).first()
    if result is None:
        raise NotFoundError(gettext("Only an ended daily or challenge has a standing."))
    if result.day is None:
        return render(request, "leaderboards/contest_standing.html", _placing(result))
    context = _placing(result) | _for_its_player(request, result)
    context["still_to_play"] = _still_to_play(result)
    context["new_trophies"] = trophies.earned_by(result, context["streak"])
    return render(request, "leaderboards/standing.html", context)


@require_safe
def shared(request: HttpRequest, **link: Any) -> HttpResponse:
    result = sharing.find(**link)
    context = _placing(result) | {
        "summary": sharing.summary(result),
        "squares": range(sharing.BAR_SQUARES),
        "picture": site_url(request) + reverse("leaderboards:preview", kwargs=link),
        "size": share_picture.SIZE,
    }
    if result.player == account_of(request):
        context |= _for_its_player(request, result)
    return render(request, "leaderboards/shared.html", context)


@require_safe
@cache_control(public=True, max_age=3600)
def preview(request: HttpRequest, **link: Any) -> HttpResponse:
    """In its player's language, as a chat's crawler fetches it once for every reader."""
    result = sharing.find(**link)
    with languages.writing_to(result.player):
        summary = sharing.summary(result)
    if not share_picture.can_write(summary):
        with translation.override(ENGLISH):
            summary = sharing.summary(result)
    return HttpResponse(share_picture.png(summary, identity.current()), "image/png")


def _still_to_play(result: Result) -> list[str]:
    """The other dailies of its date, while that is the player's today."""
    if result.day != zones.today(result.player):
        return []
    ended = set(result.player.results.filter(day=result.day).values_list("solitaire", flat=True))
    return [name for name in SOLITAIRES if name not in ended]


def _placing(result: Result) -> dict[str, Any]:
    board = boards.round_board(result.round)
    row = board.row_of(result.player)
    if row is None:
        return {"result": result}
    return {"result": result, "rank": row.rank, "players": board.size}


def _for_its_player(request: HttpRequest, result: Result) -> dict[str, Any]:
    assert result.day
    player, streak = result.player, streaks.streak_of(result.player)
    today = zones.today(player)
    shown_streak = streak.current if result.day >= today - zones.DAY else 0
    site = site_url(request)
    next_daily = zones.day_starts_at(player, result.day + zones.DAY) - timezone.now()
    return {
        "streak": streak,
        "earned_freeze": result.won and streak.calendar.on(result.day) == EARNED,
        "share_text": "" if result.struck else sharing.text(result, site, shown_streak),
        "ms_to_next": max(0, int(next_daily.total_seconds() * 1000)),
    }

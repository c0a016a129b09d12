from typing import Any

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.sessions import account_of
from together import challenges, ghosts
from together.models import Club, Racer

_LISTED = 8


@require_safe
def hub(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    return render(request, "together/hub.html", _own(player) if player else {})


def _own(player: Player) -> dict[str, Any]:
    recent = list(challenges.waiting_first(player)[:_LISTED])
    runs = player.games.filter(round__in=[each.round_id for each in recent])
    runs = runs.select_related("strike")
    by_round = {run.round_id: run for run in runs}
    seats = player.seats.exclude(race__over=True, race__round=None)
    level = Racer.objects.filter(race=OuterRef("race"), place=OuterRef("place"))
    tied = Exists(level.exclude(pk=OuterRef("pk")))
    seats = seats.select_related("race__deal", "game__strike").annotate(tied=tied)
    clubs = Club.objects.filter(pk__in=player.memberships.values("club")).order_by("name")
    return {
        "challenges": [(each, by_round.get(each.round_id)) for each in recent],
        "seats": seats.order_by("-pk")[:_LISTED],
        "clubs": clubs.annotate(size=Count("members", filter=Q(members__is_active=True))),
        "ghosts": ghosts.friends_to_chase(player),
    }

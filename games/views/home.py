"""The home page: today's dailies, and the games that the player has in hand."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import detours, zones
from accounts.models import Player
from accounts.sessions import account_of, current_player
from common.errors import SignInRequiredError
from engine import SOLITAIRES, Rules, Status
from games import dailies, starting
from games.models import Game, Round
from games.views.choices import Choice, last_choice
from games.views.common import rule_sets_of, waits_for_a_deal

GAMES_TO_RESUME = 4
GAMES_A_PAGE = 25


class Offer(NamedTuple):
    """One solitaire as the home page offers it."""

    rules: Rules
    daily: Round | None  # None while it is being prepared.
    run: Game | None
    casual: Choice


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "games/home.html", _today(current_player(request)))


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    """The part of the home page that changes at midnight."""
    return render(request, "games/today.html", _today(current_player(request)))


@require_safe
def unfinished(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    games = _in_hand(player, zones.today(player))
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/unfinished.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@waits_for_a_deal
def play_daily(request: HttpRequest, solitaire: str) -> HttpResponse:
    """A link alone starts no run, as its clock would start too."""
    rules = rule_sets_of(solitaire)[0]
    if not detours.accepts(request):
        return redirect("games:home")
    if player := account_of(request):
        return redirect(starting.start_daily(player, rules.game))
    if "sign_up" in request.POST:
        return detours.through_sign_up(request)
    game = gettext(rules.title)
    raise SignInRequiredError(
        gettext("Sign in to play today’s %(game)s for rank.") % {"game": game}
    )


def _today(player: Player | None) -> dict[str, Any]:
    now = timezone.now()
    day = zones.today(player, now)
    in_hand = list(_in_hand(player, day)[: GAMES_TO_RESUME + 1])
    return {
        "day": day,
        "ms_left": (zones.next_midnight(player, now) - now) // timedelta(milliseconds=1),
        "offers": _offers(player, day),
        "in_hand": in_hand[:GAMES_TO_RESUME],
        "more_in_hand": len(in_hand) > GAMES_TO_RESUME,
    }


def _offers(player: Player | None, day: date) -> list[Offer]:
    rounds = {each.solitaire: each for each in Round.objects.filter(day=day).select_related("deal")}
    begun = (
        player.games.filter(round__in=rounds.values()).exclude(started_at=None) if player else []
    )
    runs = {run.deal_id: run for run in begun}
    return [
        Offer(
            dailies.daily_rules(name, day),
            daily := rounds.get(name),
            runs.get(daily.deal_id) if daily else None,
            last_choice(player, name),
        )
        for name in SOLITAIRES
    ]


def _in_hand(player: Player | None, day: date) -> QuerySet[Game]:
    """Runs that still count for rank come first. Today's have their own place on the page."""
    if player is None:
        return Game.objects.none()
    ranked = Q(round__closes_at__gt=timezone.now(), started_at__isnull=False)
    games = player.games.filter(ranked | Q(round=None, played=True), status=Status.PLAYING)
    games = games.exclude(round__day=day).select_related("deal__round", "round")
    return games.alias(casual=Q(round=None)).order_by("casual", "-created_at")

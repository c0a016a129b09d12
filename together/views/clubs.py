from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import detours, directory, zones
from accounts.models import Player
from accounts.sessions import account_of, signed_in_player
from common.errors import InvalidError, NotFoundError, RefusedError
from engine import SOLITAIRES
from games import dailies
from leaderboards import boards, streaks
from leaderboards.models import EITHER
from together import limits
from together.clubs import membership, scoring, seasons
from together.forms import ClubForm
from together.models import Club
from together.offers import why_not
from together.views import common

_WINNERS_SHOWN = 50


class New(common.MakingView):
    template_name = "together/new_club.html"
    form_class = ClubForm

    def form_valid(self, form: ClubForm) -> HttpResponse:
        club = membership.found(self.player, **form.cleaned_data)
        return redirect("together:club_members", club.pk)


@common.page_with_a_form
@never_cache
def invitation(request: HttpRequest, invite_key: str) -> HttpResponse:
    club, player = membership.invited_to(invite_key), account_of(request)
    accepted = detours.accepts(request)
    if player and club.members.contains(player):
        return redirect(club)
    shut_out = why_not(lambda: membership.check_may_join(player, club))
    if accepted and not shut_out:
        if player is None:
            return detours.through_sign_up(request)
        return redirect(membership.join(player, invite_key))
    context = {"club": club, "size": membership.members_of(club).count(), "shut_out": shut_out}
    return render(request, "together/club_invitation.html", context)


def _open(request: HttpRequest, key: str) -> tuple[Player, Club]:
    player = signed_in_player(request)
    seasons.close_due(Club.objects.filter(pk=membership.own_club(player, key).pk))
    return player, membership.own_club(player, key)


@require_safe
def today(request: HttpRequest, key: str) -> HttpResponse:
    player, club = _open(request, key)
    members, day = membership.members_of(club), zones.today(player)
    everyone, day_boards = list(members.order_by("name_key")), []
    for solitaire in sorted(SOLITAIRES, key=lambda name: name != club.solitaire):
        daily = dailies.find_daily(solitaire, day)
        board = boards.round_board(daily, among=[member.pk for member in everyone])
        rows = board.rows(count=limits.MEMBERS_A_CLUB)
        day_boards.append({"solitaire": solitaire, "deal": daily and daily.deal, "rows": rows})
    found = streaks.streaks_of(everyone, [EITHER])
    held = [(each, found[each.pk][EITHER]) for each in everyone]
    context = {
        "club": club,
        "day": day,
        "boards": day_boards,
        "streaks": sorted(held, key=lambda pair: (-pair[1].current, -pair[1].best)),
    }
    return render(request, "together/club_today.html", context)


@require_safe
def season(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    player, club = _open(request, key)
    day = zones.today(player)
    latest = max(club.season, seasons.season_on(club, day))
    if number is not None and not 1 <= number <= latest:
        raise NotFoundError("The club has had no such season.")
    card = seasons.scorecard(club, number or latest)
    context = {
        "club": club,
        "day": day,
        "scorecard": card,
        "holes": list(zip(card.days, card.pars, strict=True)),
        "latest": latest,
        "winners": seasons.winners(club)[:_WINNERS_SHOWN],
        "resigned_penalty": scoring.RESIGNED_PENALTY,
        "missed_penalty": scoring.MISSED_PENALTY,
    }
    return render(request, "together/club_season.html", context)


@common.page_with_a_form
@never_cache
def members(request: HttpRequest, key: str) -> HttpResponse:
    try:
        player, club = _open(request, key)
    except NotFoundError:
        if request.POST.get("action") == "leave":  # They have left already, in another tab.
            return redirect("together:hub")
        raise
    if request.method == "POST":
        return _manage(request, player, club)
    context: dict[str, Any] = {
        "club": club,
        "members": membership.members_of(club).order_by("name_key"),
    }
    if club.owner == player:
        path = reverse("together:join_club", args=[club.invite_key])
        context["link"] = common.link_to(request, path)
    return render(request, "together/club_members.html", context)


def _manage(request: HttpRequest, player: Player, club: Club) -> HttpResponse:
    action, name = request.POST.get("action"), request.POST.get("name", "")
    if action == "leave":
        membership.leave(player, club)
        messages.success(request, f"You have left {club}.")
        return redirect("together:hub")
    try:
        messages.success(request, _as_owner(player, club, action, name))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("together:club_members", club.pk)


def _as_owner(player: Player, club: Club, action: str | None, name: str) -> str:
    match action:
        case "renew":
            membership.renew_link(player, club)
            return "Here is the new link. The old one no longer works."
        case "rename":
            membership.rename(player, club, name)
            return "The club has its new name."
        case "remove":
            member = directory.find_player(name)
            membership.remove(player, club, member.pk)
            return f"{member} is no longer a member, and cannot use the present link."
    raise InvalidError("A club has no such action.")

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import detours, directory
from accounts.models import Notice, Player
from accounts.sessions import account_of, signed_in_player
from games.views.common import waits_for_a_deal
from together import lookup, presence, watching
from together.forms import RaceForm
from together.models import Race
from together.offers import why_not
from together.races import lobby, referee, state
from together.views import common

_FRIENDS_SHOWN = 20


class New(common.MakingView):
    template_name = "together/new_race.html"
    form_class = RaceForm

    def form_valid(self, form: RaceForm) -> HttpResponse:
        minutes, watchable = form.cleaned_data["minutes"], form.cleaned_data["watchable"]
        return redirect(lobby.create(self.player, *form.kind(), minutes, watchable))


@common.page_with_a_form
@never_cache
def race(request: HttpRequest, key: str) -> HttpResponse:
    found, player = referee.current(key), account_of(request)
    if detours.accepts(request):
        if player is None:
            return detours.through_sign_up(request)
        why_not(lambda: lobby.join(player, key))  # The page says why not.
        return redirect(found)
    seat = lobby.seat_of(player, found)
    if seat and seat.game and not seat.game.ended:
        return redirect(seat.game)
    context = {
        "race": found,
        "deal": found.deal,
        "seat": seat,
        "link": common.link_to(request, found.get_absolute_url()),
        "shut_out": "" if seat else why_not(lambda: lobby.check_may_join(player, found)),
        "parted": found.racers.filter(player__in=lookup.parted_from(player)) if player else [],
        "no_rematch": player and seat and why_not(lambda: lobby.check_may_rematch(player, found)),
        "live": player and not why_not(lambda: watching.check_may_follow(player, found)),
    }
    return render(request, "together/race.html", context)


@common.page_with_a_form
@never_cache
def invitations(request: HttpRequest, key: str) -> HttpResponse:
    """A fragment of the lobby: the friends who are online, each with a button."""
    player, found, refusal = signed_in_player(request), state.find(key), ""
    watching.check_may_follow(player, found)
    if request.method == "POST":
        name = request.POST.get("player", "")
        refusal = why_not(lambda: lobby.invite(player, found, directory.find_player(name)))
    context = {
        "race": found,
        "friends": _friends_to_invite(player, found),
        "refusal": refusal,
        "shut": why_not(lambda: lobby.check_may_join(None, found)),
    }
    return render(request, "together/parts/online_friends.html", context)


def _friends_to_invite(player: Player, found: Race) -> list[tuple[Player, bool]]:
    online = list(presence.online_friends(player).exclude(seats__race=found)[:_FRIENDS_SHOWN])
    told = Notice.objects.filter(player__in=online, actor=player, url=found.get_absolute_url())
    invited = set(told.values_list("player", flat=True))
    welcome = (each for each in online if not why_not(partial(lobby.check_may_join, each, found)))
    return [(friend, friend.pk in invited) for friend in welcome]


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    lobby.leave(signed_in_player(request), key)
    return redirect("together:hub")


@require_POST
@waits_for_a_deal
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    player, found = signed_in_player(request), state.find(key)
    has_raced = found.round_id and lobby.seat_of(player, found)
    if has_raced and why_not(lambda: lobby.check_may_rematch(player, found)):
        return redirect(found)  # The page says why not.
    return redirect(lobby.rematch(player, key))

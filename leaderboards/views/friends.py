"""The comparison page, where friends are also found and asked."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts import blocks, directory, friends, zones
from accounts.models import FriendRequest, Player
from accounts.sessions import account_of, signed_in_player
from common.errors import RefusedError
from leaderboards import board_cache, comparing, nudges
from leaderboards.views.listing import Pager
from leaderboards.views.queries import page_number

FRIENDS_A_PAGE = 10
FOUND_SHOWN = 10


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    if player is None:
        return render(request, "leaderboards/friends_welcome.html")
    today = zones.today(player)
    circle = board_cache.of("friends", friends.friend_ids(player))
    count, played = circle.get_or_set("counts", lambda: comparing.count_friends(player)) or (0, 0)
    pager = Pager.nearest(page_number(request), count, FRIENDS_A_PAGE)
    stop = pager.number * FRIENDS_A_PAGE
    shown = comparing.friends_by_streak(player, stop - FRIENDS_A_PAGE, stop)
    search = request.GET.get("q", "").strip()
    asking, asked = _requests(player)
    found = _found(player, search, asking, asked) if search else []
    context = {
        "count": count,
        "played": played,
        "today": today,
        "standings": comparing.compare(player, shown),
        "pager": pager,
        "asking": asking,
        "asked": asked,
        "search": search,
        "found": found[:FOUND_SHOWN],
        "found_more": len(found) > FOUND_SHOWN,
    }
    return render(request, "leaderboards/friends.html", context)


@require_POST
def nudge(request: HttpRequest, username: str) -> HttpResponse:
    player = signed_in_player(request)
    try:
        friend = directory.find_player(username)
        nudges.nudge(player, friend)
        messages.success(request, gettext("You nudged %(name)s.") % {"name": friend})
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return HttpResponseRedirect(get_next_redirect_url(request) or friends.FRIENDS_PAGE)


def _requests(player: Player) -> tuple[list[Player], list[Player]]:
    if not FriendRequest.objects.filter(Q(player=player) | Q(other=player)).exists():
        return [], []
    return list(friends.requests_to(player)), list(friends.requests_from(player))


def _found(
    player: Player, search: str, asking: list[Player], asked: list[Player]
) -> list[tuple[Player, friends.Relation]]:
    relations = dict.fromkeys(friends.friend_ids(player), friends.Relation.FRIENDS)
    relations |= {other.pk: friends.Relation.ASKED_BY for other in asking}
    relations |= {other.pk: friends.Relation.ASKED for other in asked}
    relations |= {other.pk: friends.Relation.BLOCKED for other in blocks.blocked_by(player)}
    found = directory.search(search, player, FOUND_SHOWN + 1)
    return [(other, relations.get(other.pk, friends.Relation.NONE)) for other in found]

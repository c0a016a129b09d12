from uuid import UUID

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import directory
from accounts.sessions import signed_in_player
from together import watching


@require_safe
@never_cache
def watch(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = watching.watchable_game(signed_in_player(request), game_id)
    context = {"game": game, "race": getattr(game.round, "race", None)}
    return render(request, "together/watch.html", context)


@require_safe
@never_cache
def watch_friend(request: HttpRequest, username: str) -> HttpResponse:
    """To whatever the friend is playing now."""
    player, friend = signed_in_player(request), directory.find_player(username)
    for game in watching.friends_games(player):
        if game.player == friend and watching.may_watch(player, game):
            return redirect("together:watch", game.pk)
    messages.info(request, _("%(name)s has no game for you to watch just now.") % {"name": friend})
    return redirect("together:hub")


@require_POST
def allow(request: HttpRequest) -> HttpResponse:
    watchable = request.POST.get("watchable") == "on"
    watching.set_watchable(signed_in_player(request), watchable)
    if watchable:
        messages.success(request, _("Friends can now watch your games."))
    else:
        messages.success(request, _("Friends can no longer watch you."))
    return redirect(get_next_redirect_url(request) or "together:hub")

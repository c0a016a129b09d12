from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from coach import access, frames
from games import log


@require_safe
@never_cache
def page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = access.replayable_game(current_player(request), game_id)
    return render(request, "coach/replay.html", {"game": game})


@require_safe
@never_cache
def reel(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = access.replayable_game(current_player(request), game_id)
    whole_run = frames.Reel("The whole run", frames.of_log(game.deal, log.entries(game)))
    return JsonResponse(whole_run._asdict())

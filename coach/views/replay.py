import hashlib
from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.text import compress_string
from django.utils.translation import (
    get_language,
    gettext,
)
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from coach import access, frames
from coach.views import gzipped
from games import log
from games.models import Game
from games.once import once


@require_safe
@never_cache
def page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = access.replayable_game(current_player(request), game_id)
    return render(request, "coach/replay.html", {"game": game})


@require_safe
def playback(request: HttpRequest, game_id: UUID) -> HttpResponseBase:
    game = access.replayable_game(current_player(request), game_id)
    packed = once(("replay", game.pk, get_language()), lambda: _packed_run(game))
    return gzipped.json_response(request, hashlib.sha256(packed).hexdigest(), lambda: packed)


def _packed_run(game: Game) -> bytes:
    whole_run = frames.Playback(
        gettext("The whole run"), frames.of_log(game.deal, log.entries(game))
    )
    return compress_string(msgspec.json.encode(whole_run._asdict()))

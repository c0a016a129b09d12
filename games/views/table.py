"""The game page. A ranked run's cards come only over the socket, which starts its clock."""

import math
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from common import formats
from engine import DECK, HIDDEN, Rules, Run
from games import access, questions, statistics
from games.live.game import LiveGame
from games.models import Game, Round


@require_safe
@never_cache
def play(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = access.own_game(current_player(request), game_id)
    rules = game.deal.rules
    day = Round.objects.filter(deal=game.deal).values_list("day", flat=True).first()
    hints_allowed = questions.allows_hints(game)
    awaits_player = game.round and hints_allowed and not (game.started_at or game.ended)
    context = table_context(game) | {
        "day": day,
        "kind": kind_of(game, day),
        "starts_in": _ms_until_start(game),
        "first_state": None if game.round or game.ended else _first_state(game),
        "covered": _covered(rules) if awaits_player else None,
        "record": statistics.summary(game.player, rules),
    }
    return render(request, "table/play.html", context)


def table_context(game: Game) -> dict[str, Any]:
    """What an offline table needs too. It asks nothing of the database."""
    rules = game.deal.rules
    return {
        "game": game,
        "rules": rules,
        "figures": set(rules.start(DECK).table()),  # Which fields this game's views have.
        "hints_allowed": questions.allows_hints(game),
        "questions": questions.QUESTIONS,
        "status_template": f"table/status/{rules.game}.html",
        "guide_template": f"table/guide/{rules.game}.html",
    }


def kind_of(game: Game, day: date | None = None) -> str:
    """Such as "Daily, 25 Dec · draw one" or "Hard · classic"."""
    return f"{capfirst(_origin(game, day))} · {gettext(game.deal.rules.label)}"


def _origin(game: Game, day: date | None) -> str:
    if day:
        words = gettext("Daily, %(day)s") if game.round else gettext("Archive, %(day)s")
        return words % {"day": formats.day(day, "short")}
    if game.round and game.round.hints_allowed:
        return pgettext("kind of game", "Challenge")
    if game.round:
        return pgettext("kind of game", "Race")
    level = game.deal.level and gettext(game.deal.level)
    number = game.deal.number and gettext("deal %(number)s") % {"number": game.deal.number}
    return ", ".join(filter(None, (level, number))) or pgettext("kind of game", "Casual")


def _first_state(game: Game) -> dict[str, Any]:
    """So that play can begin while the socket opens."""
    live = LiveGame(game)
    return {"type": "state", "version": live.version, "view": live.view()}


def _covered(rules: Rules) -> dict[str, Any]:
    """The shape of any deal under these rules, for the guided start to point at."""
    view = Run(rules, DECK).view()
    piles = [[HIDDEN] * len(pile) for pile in view["piles"]]
    return view | {"piles": piles, "waste": [HIDDEN] * len(view["waste"]), "covered": True}


def _ms_until_start(game: Game) -> int:
    wait = game.round.opens_at - timezone.now() if game.round else timedelta()
    return max(0, math.ceil(wait / timedelta(milliseconds=1)))

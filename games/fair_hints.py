"""The hint that sees only what the player has seen."""

import hashlib

from django.core.cache import cache
from django.utils.translation import gettext

from engine import Line, Run, format_line
from games import wording
from games.hints import Answer
from games.models import Game
from games.once import once
from solver.judging import Sight, fair_plan, first_play

_PLAN_SECONDS = 3600


def fair_hint(game: Game, run: Run) -> Answer:
    plan = _plan(game, Sight.of(run.position, run.unseen))
    if not plan:
        return {
            "move": None,
            "message": gettext("No useful move is left, whatever the unseen cards are."),
        }
    advice = wording.doing(first_play(run.position, plan))
    # Translators: The advice is a plan, such as "drawing twice, then playing the two of clubs".
    message = gettext("On what you have seen, try %(advice)s.") % {"advice": advice}
    return {"move": str(plan[0]), "message": message}


def _plan(game: Game, sight: Sight) -> Line:
    """A plan is kept for each position along it, so that following hints never goes in circles."""
    if kept := cache.get(_key(game, sight)):
        return game.deal.rules.parse_line(kept)
    plan = once(("fair plan", sight.position, sorted(sight.unseen)), lambda: fair_plan(sight))
    position, rests = sight.position, {}
    for at, move in enumerate(plan):
        rests[_key(game, Sight(position, sight.unseen))] = format_line(plan[at:])
        position = position.play(move)
    cache.set_many(rests, _PLAN_SECONDS)
    return plan


def _key(game: Game, sight: Sight) -> str:
    known = f"{sight.position.key} {len(sight.unseen)}"
    return f"fair-plan:{game.pk}:{hashlib.sha256(known.encode()).hexdigest()[:24]}"

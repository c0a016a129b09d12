"""What this app adds to the game page, and small things for its own pages."""

from typing import Any

from django.template import Library

from accounts.models import Player
from games.models import Deal, Game, Mode
from together import ghosts
from together.live.race import REACTIONS
from together.models import Challenge, Ghost, Race
from together.offers import why_not

register = Library()


@register.simple_tag
def company_at(game: Game) -> object:
    """Who else is at a game's table: a race, a challenge, or perhaps a ghost."""
    if "company" not in vars(game):  # Each of the page's slots asks.
        vars(game)["company"] = _company(game)
    return vars(game)["company"]


def _company(game: Game) -> dict[str, Any]:
    if game.mode is Mode.CONTEST:
        if race := Race.objects.filter(round=game.round).first():
            return {"race": race, "rivals": race.racers.count() - 1}
        return {"challenge": Challenge.objects.filter(round=game.round).first()}
    if game.practice:
        return {}
    return {"ghosts": True, "ghost_is_on": Ghost.objects.filter(game=game).exists()}


@register.simple_tag
def reactions() -> dict[str, str]:
    return REACTIONS


@register.filter
def has_ghost_for(run: Game, viewer: Player | None) -> bool:
    return not why_not(lambda: ghosts.run_to_race(viewer, run.pk))


@register.filter
def kind(deal: Deal) -> str:
    """Such as "Medium, draw one"."""
    return ", ".join(filter(None, [deal.level, deal.rules.label])).capitalize()


@register.filter
def over_par(strokes: int) -> str:
    """As on a golf scorecard: +3, E or −1."""
    return f"{strokes:+}".replace("-", "−") if strokes else "E"

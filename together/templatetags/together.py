"""What this app adds to the game page, and small things for its own pages."""

from typing import Any

from django.template import Library
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from frontend.wording import translated
from games.models import Deal, Game, Mode, Round
from together import ghosts, watching
from together.clubs.scoring import Mark
from together.live.race import REACTIONS
from together.models import Challenge, Ghost, Race
from together.offers import why_not

register = Library()

_LISTED = 8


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
    return {name: str(text) for name, text in REACTIONS.items()}


@register.simple_tag
def playing_now(viewer: Player) -> list[tuple[Game, bool]]:
    """Friends' games in hand, and whether each may be watched."""
    games = watching.friends_games(viewer)[:_LISTED]
    return [(game, watching.may_watch(viewer, game)) for game in games]


register.filter(watching.is_watchable)


@register.simple_tag
def ghosts_to_chase(player: Player, daily: Round | None) -> list[Game]:
    return [run for run in ghosts.friends_to_chase(player) if daily and run.round_id == daily.pk]


@register.filter
def has_ghost_for(run: Game, viewer: Player | None) -> bool:
    return not why_not(lambda: ghosts.run_to_race(viewer, run.pk))


@register.filter
def kind(deal: Deal) -> str:
    """Such as "Medium, draw one"."""
    names = {"level": translated(deal.level), "rules": translated(deal.rules.label)}
    both = _("%(level)s, %(rules)s") % names
    return capfirst(both if all(names.values()) else names["level"] or names["rules"])


@register.filter
def over_par(strokes: int) -> str:
    """As on a golf scorecard: +3, E or −1."""
    return f"{strokes:+}".replace("-", "−") if strokes else pgettext("even with par", "E")


@register.filter
def handicaps(by_game: list[float | None]) -> str:
    return " / ".join("–" if each is None else number_format(each, 1) for each in by_game)


@register.simple_tag
def hole(mark: str, over: int, dropped: bool) -> str:
    """One square of a scorecard. A page has hundreds, so it is not a template."""
    if mark == Mark.OPEN:
        return format_html('<span class="muted">{}</span>', "·")
    looks = [mark, "at-par" if over <= 0 else "", "dropped" if dropped else ""]
    notes = [
        _("Resigned") if mark == Mark.RESIGNED else "",
        _("Missed") if mark == Mark.MISSED else "",
        _("Dropped") if dropped else "",
    ]
    return format_html(
        '<span class="hole {}">{}<span class="visually-hidden">{}</span></span>',
        " ".join(filter(None, looks)),
        over_par(over),
        "".join(f", {note}" for note in notes if note),
    )

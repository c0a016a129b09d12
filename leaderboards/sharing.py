"""A daily's result to pass on. It tells how the run went, and nothing of the cards or moves."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext

from common import identity
from common.errors import NotFoundError
from engine import SOLITAIRES, ranking
from frontend.templatetags.ui import time_taken
from games.pro import against_pro
from leaderboards.models import Result
from leaderboards.story import story_of

BAR_SQUARES = 10


class Summary(NamedTuple):
    """All that a shared result says."""

    name: str
    game: str
    day: str
    headline: str
    details: str
    squares: int  # Of `BAR_SQUARES`: all of them at par or better.
    rival: str = ""  # The pro's total, on a day that has one.


def path_of(result: Result) -> str:
    parts = [result.round_id, result.player_id]
    return reverse("leaderboards:shared", args=[*parts, _signature(*parts)])


def find(round_id: int, player_id: int, signature: str) -> Result:
    """Only a link that the player has passed on finds their result."""
    if constant_time_compare(signature, _signature(round_id, player_id)):
        shown = Result.objects.filter(struck=False, player__is_active=True, day__isnull=False)
        found = shown.filter(round=round_id, player=player_id)
        if result := found.select_related("player", "round__deal").first():
            return result
    raise NotFoundError("There is no result at that link.")


def aid(result: Result) -> str:
    aids = _counted(result.hints, "hint"), _counted(result.undos, "undo")
    return ", ".join(filter(None, aids)) or "unaided"


def summary(result: Result) -> Summary:
    assert result.day
    details = [time_taken(result), aid(result)]
    if result.won:
        headline = f"Won in {result.total}{_against_par(result.total, result.round.deal.par)}"
        details.insert(0, _counted(result.points, "point"))
    else:
        headline = f"Resigned with {_counted(result.cards_left, 'card')} left"
    return Summary(
        result.player.username,
        SOLITAIRES[result.solitaire].title,
        format_date(result.day, "j F Y"),
        headline,
        " · ".join(filter(None, details)),
        min(BAR_SQUARES, result.points * BAR_SQUARES // ranking.PAR_POINTS),
        _rival(result),
    )


def text(result: Result, site: str, streak: int = 0) -> str:
    told, story = summary(result), story_of(result.game)
    chains = " · ".join(map(str, story.chains))
    lines = [
        f"{identity.current().name} · {told.game} · {told.day}",
        told.headline,
        told.rival,
        story.pace,
        chains and gettext("Longest chains: %(lengths)s") % {"lengths": chains},
        told.details + (f" · 🔥 {streak}" if streak else ""),
        site + path_of(result),
    ]
    return "\n".join(filter(None, lines))


def _rival(result: Result) -> str:
    deal = result.round.deal
    if deal.pro_total is None:
        return ""
    totals = gettext("Pro %(pro)s · Par %(par)s") % {"pro": deal.pro_total, "par": deal.par}
    return f"{against_pro(result.total, deal)} · {totals}" if result.won else totals


def _signature(round_id: int, player_id: int) -> str:
    signed = salted_hmac("leaderboards.sharing", f"{round_id}-{player_id}", algorithm="sha256")
    return signed.hexdigest()[:16]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}" if count else ""


def _against_par(total: int, par: int | None) -> str:
    if not par:
        return ""
    if total == par:
        return ", level with par"
    return f", {abs(total - par)} {'over' if total > par else 'under'} par"

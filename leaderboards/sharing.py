"""A daily's result to pass on. It tells how the run went, and nothing of the cards or moves."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext, ngettext

from common import formats, identity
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
    raise NotFoundError(gettext("There is no result at that link."))


def aid(result: Result) -> str:
    hints, undos = result.hints, result.undos
    aids = [
        ngettext("%(count)s hint", "%(count)s hints", hints) % {"count": hints} if hints else "",
        ngettext("%(count)s undo", "%(count)s undos", undos) % {"count": undos} if undos else "",
    ]
    return ", ".join(filter(None, aids)) or gettext("unaided")


def summary(result: Result) -> Summary:
    assert result.day
    details = [time_taken(result), aid(result)]
    if result.won:
        points = ngettext("%(count)s point", "%(count)s points", result.points)
        details.insert(0, points % {"count": result.points})
    return Summary(
        result.player.username,
        gettext(SOLITAIRES[result.solitaire].title),
        formats.day(result.day, "long_year"),
        _headline(result),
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


def _headline(result: Result) -> str:
    if not result.won:
        left = result.cards_left
        return ngettext(
            "Resigned with %(count)s card left", "Resigned with %(count)s cards left", left
        ) % {"count": left}
    total, par = result.total, result.round.deal.par
    if not par:
        words = gettext("Won in %(total)s")
    elif total == par:
        words = gettext("Won in %(total)s, level with par")
    elif total > par:
        words = gettext("Won in %(total)s, %(gap)s over par")
    else:
        words = gettext("Won in %(total)s, %(gap)s under par")
    return words % {"total": total, "gap": abs(total - (par or 0))}

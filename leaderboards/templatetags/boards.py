"""Streaks and boards, for this app's pages and for any other."""

from datetime import date
from typing import Any
from urllib.parse import quote

from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, ngettext

from accounts import zones
from accounts.models import Player
from common.links import path_to
from engine import SOLITAIRES, ranking
from frontend.templatetags.ui import drawn_once
from games import dailies
from leaderboards import boards, sharing, streak_rules, trophies
from leaderboards.models import Result, Streak
from leaderboards.streak_today import streak_today

register = Library()

_CLASSES = {
    streak_rules.WON: "won",
    streak_rules.EARNED: "won earned",
    streak_rules.LOST: "lost",
    streak_rules.FROZEN: "frozen",
    streak_rules.SKIPPED: "bridged",
    streak_rules.OPEN: "bridged",
    streak_rules.BLANK: "",
}
_CELLS = {mark: f'<i class="{name}"></i>' for mark, name in _CLASSES.items()}

register.filter("share_path", sharing.path_of)
register.filter("aid", sharing.aid)


@register.filter
def game_title(solitaire: str) -> str:
    return gettext(SOLITAIRES[solitaire].title)


@register.filter
def player_path(name: str, route: str = "leaderboards:profile") -> str:
    """As the `url` tag, which costs more than all the rest of a row."""
    return path_to(route, "*").replace("*", quote(name, safe="@+"))


@register.simple_tag
def total(run: Result, par: int | None) -> str:
    figure = {"total": run.total} if run.won else {"cards_left": run.cards_left}
    return drawn_once("leaderboards/parts/total.html", struck=run.struck, par=par, **figure)


@register.filter
def with_pro(rows: list[boards.Row[Result]], pro: int | None) -> list[boards.Row[Result] | None]:
    """Rows in the order of totals, with None where the pro stands: after those level with it."""
    if not pro:
        return [*rows]
    ahead = sum(row.entry.won and row.entry.total <= pro for row in rows)
    return [*rows[:ahead], None, *rows[ahead:]]


@register.simple_tag
def board_rules() -> dict[str, int]:
    return {
        "least_points": ranking.LEAST_POINTS,
        "freeze_every": streak_rules.WINS_PER_FREEZE,
        "most_freezes": streak_rules.MOST_FREEZES,
    }


@register.simple_tag
def day_strip(streak: Streak, last: date, days: int = 28) -> str:
    """A cell for each date up to `last`, so that strips under one another line up."""
    marks = streak.calendar.span(last - (days - 1) * zones.DAY, days)
    wins = marks.count(streak_rules.WON) + marks.count(streak_rules.EARNED)
    label = ngettext(
        "Won %(wins)s of the last %(days)s day. Freezes used: %(freezes)s.",
        "Won %(wins)s of the last %(days)s days. Freezes used: %(freezes)s.",
        days,
    ) % {"wins": wins, "days": days, "freezes": marks.count(streak_rules.FROZEN)}
    cells = mark_safe("".join(map(_CELLS.__getitem__, marks)))
    return format_html('<span class="day-strip" role="img" aria-label="{}">{}</span>', label, cells)


@register.inclusion_tag("leaderboards/parts/streak_card.html")
def streak_card(player: Player | None) -> dict[str, Any]:
    if player is None or player.is_guest:
        return {}
    outlook = streak_today(player)
    streak = outlook.streak
    return {
        "outlook": outlook,
        "streak": streak,
        "progress": trophies.progress(outlook),
        "wins_to_freeze": streak_rules.wins_to_next_freeze(streak.current, streak.freezes),
    }


@register.inclusion_tag("leaderboards/parts/board_top.html")
def board_top(solitaire: str, player: Player | None, count: int = 5) -> dict[str, Any]:
    """The first rows of the player's own today, and their row if it is further down."""
    daily = dailies.find_daily(solitaire, zones.today(player))
    board = boards.round_board(daily)
    rows = board.rows(count=count)
    if player and len(rows) == count and all(row.entry.player_id != player.pk for row in rows):
        rows += board.rows_of([player])
    return {"solitaire": solitaire, "rows": rows, "player": player, "deal": daily and daily.deal}

"""A club in words, and on the home page."""

from typing import Any

from django.template import Library
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import zones
from accounts.models import Player
from leaderboards.templatetags.boards import game_title
from together.clubs import days, seasons
from together.clubs.schedule import EVERY_DAY, Rules, Schedule

register = Library()

_LEADERS_AT_HOME = 3


@register.filter
def in_words(rules: Rules) -> list[str]:
    """A few separate facts, each of which can be a badge."""
    named_days = {EVERY_DAY: _("Every day"), EVERY_DAY[:5]: _("Monday to Friday")}
    listed_days = " · ".join(str(WEEKDAYS_ABBR[day]) for day in rules.weekdays)
    facts = [
        *map(game_title, rules.games),
        named_days.get(rules.weekdays, listed_days),
        ngettext("%(count)d hole", "%(count)d holes", rules.holes) % {"count": rules.holes},
    ]
    if rules.dropped:
        dropped = ngettext("%(count)d hole dropped", "%(count)d holes dropped", rules.dropped)
        facts.append(dropped % {"count": rules.dropped})
    return [*facts, _("Handicaps")] if rules.net else facts


@register.inclusion_tag("together/parts/club_card.html")
def club_card(player: Player) -> dict[str, Any]:
    """Today in the club that the player last joined, with links to any others."""
    memberships = player.memberships.select_related("club").order_by("-pk")
    clubs = [each.club for each in memberships]
    if not clubs:
        return {}
    club, day = clubs[0], zones.today(player)
    schedule, season = Schedule(club), seasons.season_to_show(club, day)
    dates = schedule.days_of(season)
    boards = [days.board_of(club, game, day) for game in schedule.rules_of(season).games]
    return {
        "player": player,
        "club": club,
        "others": clubs[1:],
        "season": season,
        "length": len(dates),
        "day_number": dates.index(day) + 1 if day in dates else None,
        "next_day": next(each for each in dates + schedule.days_of(season + 1) if each > day),
        "boards": [(each, each.leaders(player, _LEADERS_AT_HOME)) for each in boards],
    }

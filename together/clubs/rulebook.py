"""Choosing a club's rules. A season that has begun keeps those that it began with."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import zones
from common.errors import InvalidError
from engine import SOLITAIRES
from together import limits
from together.clubs import seasons
from together.clubs.schedule import EVERY_DAY, Rules, Schedule
from together.models import Club


class Coming(NamedTuple):
    """The first season that has begun for no member, wherever they live."""

    season: int
    first_day: date
    rules: Rules


def checked(rules: Rules) -> Rules:
    """With its games and days in order, so that the same rules are equal."""
    games = tuple(name for name in SOLITAIRES if name in rules.games)
    weekdays = tuple(day for day in EVERY_DAY if day in rules.weekdays)
    if not games or set(games) != set(rules.games):
        raise InvalidError(_("Choose at least one of the games."))
    if not weekdays or set(weekdays) != set(rules.weekdays):
        raise InvalidError(_("Choose at least one day of the week."))
    if not 1 <= rules.length <= limits.DAYS_A_SEASON:
        message = _("A season has from 1 to %(most)d playing days.")
        raise InvalidError(message % {"most": limits.DAYS_A_SEASON})
    rules = rules._replace(games=games, weekdays=weekdays)
    if not 0 <= rules.dropped < rules.holes:
        message = ngettext(
            "Such a season has %(holes)d hole, and it must count. Drop none.",
            "Such a season has %(holes)d holes, and at least one must count. Drop fewer.",
            rules.holes,
        )
        raise InvalidError(message % {"holes": rules.holes})
    return rules


def _latest_date(club: Club) -> date:
    return max(map(zones.today, club.members.only(*zones.ZONE_FIELDS)))


def coming(club: Club) -> Coming:
    schedule = Schedule(club)
    season = schedule.seasons_begun_by(_latest_date(club)) + 1
    return Coming(season, schedule.days_of(season)[0], schedule.rules_of(season))


def choose(club: Club, rules: Rules) -> int:
    """Replaces any change that is still waiting, and says which season it applies from.

    The caller holds the club's lock.
    """
    rules, schedule, today = checked(rules), Schedule(club), _latest_date(club)
    season = schedule.seasons_begun_by(today) + 1
    last_day = schedule.days_of(season - 1)[-1] if season > 1 else today
    club.season_rules.filter(season__gte=season).delete()
    write(club, rules, season, max(last_day, today) + zones.DAY)
    return season


def write(club: Club, rules: Rules, season: int, first_day: date) -> None:
    club.season_rules.create(season=season, first_day=first_day, **rules._asdict())
    club.season_closes_at = seasons.closes_at(club, club.season)
    club.save(update_fields=["season_closes_at"])

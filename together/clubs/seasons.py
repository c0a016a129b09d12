"""A club's seasons: their scorecards while they are played, and once they are final."""

from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFoundError
from engine import Outcome, ranking
from games import dailies
from games.models import Round
from leaderboards.models import Result
from together import lookup
from together.clubs import handicaps, news
from together.clubs.schedule import Rules, Schedule
from together.clubs.scoring import Hole, any_played, score_card, score_hole
from together.models import Card, Club


class Tee(NamedTuple):
    """What is played at one hole."""

    day: date
    solitaire: str
    par: int | None  # None for a daily that has yet to open, or that never was.
    closed: bool


class Scorecard(NamedTuple):
    season: int
    rules: Rules
    days: list[date]
    tees: list[Tee]  # In the order of each card's holes.
    cards: list[Card]  # Best first.
    final: bool

    @property
    def pars(self) -> list[int | None]:
        return [tee.par for tee in self.tees]


def days_of(club: Club, season: int) -> list[date]:
    return Schedule(club).days_of(season)


def season_on(club: Club, day: date) -> int:
    return Schedule(club).season_on(day)


def season_to_show(club: Club, day: date) -> int:
    """That of the date, or the coming one as soon as it is final."""
    return max(club.season, season_on(club, day))


def closes_at(club: Club, season: int) -> datetime:
    return dailies.closes_at(days_of(club, season)[-1])


def _dailies(schedule: Schedule, season: int) -> QuerySet[Round]:
    return Round.objects.select_related("deal").filter(
        solitaire__in=schedule.rules_of(season).games,
        day__in=schedule.days_of(season),
        opens_at__lte=timezone.now(),
    )


def scorecard(club: Club, season: int) -> Scorecard:
    schedule = Schedule(club)
    rules, days = schedule.rules_of(season), schedule.days_of(season)
    rounds = list(_dailies(schedule, season))
    tees = {each: Tee(*each, None, closed=False) for each in product(days, rules.games)}
    for each in rounds:
        assert each.day
        tees[each.day, each.solitaire] = Tee(each.day, each.solitaire, each.deal.par, each.closed)
    sheet = Scorecard(season, rules, days, list(tees.values()), [], final=season < club.season)
    if sheet.final:
        return sheet._replace(cards=sorted(_shown_cards(club).filter(season=season), key=_order))
    return sheet._replace(cards=_ranked(_fill_in(club, sheet, rounds)))


def find(club: Club, day: date, season: int | None = None) -> Scorecard:
    """Of a season that had begun by the date, and by default of the latest."""
    latest = season_to_show(club, day)
    if season is not None and not 1 <= season <= latest:
        raise NotFoundError(_("The club has had no such season."))
    return scorecard(club, season or latest)


def _shown_cards(club: Club) -> QuerySet[Card]:
    return club.cards.filter(player__in=Player.objects.rankable()).select_related("player")


def winners(club: Club) -> QuerySet[Card]:
    """Of the final seasons, latest first. Ties share a title."""
    return _shown_cards(club).filter(rank=1).order_by("-season", "player__name_key")


def _order(card: Card) -> tuple[bool, int, str]:
    return not any_played(card.holes), card.score, card.player.name_key


def _fill_in(club: Club, sheet: Scorecard, rounds: list[Round]) -> list[Card]:
    """Unsaved cards for today's members. A run that was struck from the boards counts as missed."""
    players = Player.objects.rankable().filter(memberships__club=club).in_bulk()
    results = Result.objects.filter(round__in=rounds, player__in=players, struck=False)
    runs = results.values_list("player", "day", "solitaire", *Outcome._fields)
    outcomes = {run[:3]: Outcome(*run[3:]) for run in runs}
    net_games = sheet.rules.games if sheet.rules.net else ()
    allowed = {game: handicaps.before(sheet.days[0], game, players) for game in net_games}
    cards = []
    for pk, player in players.items():
        holes: list[Hole] = [
            score_hole(outcomes.get((pk, tee.day, tee.solitaire)), tee.par, tee.closed)
            for tee in sheet.tees
        ]
        own = {game: found[pk] for game, found in allowed.items() if pk in found}
        allowances = [own.get(tee.solitaire, Decimal(0)) for tee in sheet.tees]
        score = score_card(holes, allowances, sheet.rules.dropped)
        card = Card(club=club, season=sheet.season, player=player, holes=holes)
        card.score, card.dropped = score
        card.handicaps = {game: float(each) for game, each in own.items()}
        cards.append(card)
    return cards


def _ranked(cards: list[Card]) -> list[Card]:
    cards.sort(key=_order)
    placed = [card for card in cards if any_played(card.holes)]
    for card, rank in zip(placed, ranking.ranks(each.score for each in placed), strict=True):
        card.rank = rank
    return cards


def _has_ended(club: Club) -> bool:
    """A daily's last results come in as it is settled, just after it closes."""
    unsettled = _dailies(Schedule(club), club.season).filter(settled=False)
    return club.season_closes_at <= timezone.now() and not unsettled.exists()


def lock_and_close(key: str) -> Club:
    """The club, locked, with the cards of every season that has ended made final."""
    club = lookup.by_key(Club.objects.select_for_update(no_key=True), key, _("That club has gone."))
    while _has_ended(club):
        Card.objects.bulk_create(card for card in scorecard(club, club.season).cards if card.rank)
        club.season += 1
        club.season_closes_at = closes_at(club, club.season)
        club.save(update_fields=["season", "season_closes_at"])
        news.announce(club.pk)
    return club


def close_due(clubs: QuerySet[Club]) -> None:
    due = clubs.filter(season_closes_at__lte=timezone.now())
    for key in list(due.values_list("pk", flat=True)):
        with suppress(NotFoundError), transaction.atomic():
            lock_and_close(key)

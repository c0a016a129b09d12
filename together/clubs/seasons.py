"""A club's seasons: nine dailies each, one after another from the day it was founded."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from common.errors import NotFoundError
from engine import ranking
from games import dailies
from games.models import Round
from leaderboards.models import Result
from together import lookup
from together.clubs.scoring import any_played, score_hole
from together.models import Card, Club

HOLES = 9


class Scorecard(NamedTuple):
    season: int
    days: list[date]
    pars: list[int | None]  # None for a daily that has yet to open, or that never was.
    cards: list[Card]
    final: bool


def days_of(club: Club, season: int) -> list[date]:
    return [club.first_day + timedelta(days=HOLES * (season - 1) + at) for at in range(HOLES)]


def season_on(club: Club, day: date) -> int:
    return max(0, (day - club.first_day).days) // HOLES + 1


def closes_at(club: Club, season: int) -> datetime:
    return dailies.closes_at(days_of(club, season)[-1])


def _dailies(club: Club, season: int) -> QuerySet[Round]:
    opened = Round.objects.filter(solitaire=club.solitaire, opens_at__lte=timezone.now())
    return opened.filter(day__in=days_of(club, season)).select_related("deal")


def scorecard(club: Club, season: int) -> Scorecard:
    days, by_day = days_of(club, season), {each.day: each for each in _dailies(club, season)}
    holes = [by_day.get(day) for day in days]
    final = season < club.season
    stored = _shown_cards(club).filter(season=season)
    cards = sorted(stored, key=_order) if final else _fill_in(club, season, holes)
    return Scorecard(
        season, days, [each.deal.par if each else None for each in holes], cards, final
    )


def _shown_cards(club: Club) -> QuerySet[Card]:
    return club.cards.filter(player__in=Player.objects.rankable()).select_related("player")


def winners(club: Club) -> QuerySet[Card]:
    return _shown_cards(club).filter(rank=1).order_by("-season", "player__name_key")


def _order(card: Card) -> tuple[bool, int, str]:
    return not any_played(card.holes), card.score, card.player.name_key


def _fill_in(club: Club, season: int, holes: list[Round | None]) -> list[Card]:
    """Unsaved cards for today's members. A run that was struck from the boards counts as missed."""
    players = list(Player.objects.rankable().filter(memberships__club=club))
    results = Result.objects.filter(
        round__in=[each for each in holes if each], player__in=players, struck=False
    )
    outcomes = {(each.player_id, each.round_id): each.outcome for each in results}
    cards = []
    for player in players:
        scored = [
            score_hole(outcomes.get((player.pk, each.pk)), each.deal.par, each.closed)
            if each
            else score_hole(None, None, closed=False)
            for each in holes
        ]
        score = sum(hole.over_par for hole in scored)
        cards.append(Card(club=club, season=season, player=player, holes=scored, score=score))
    cards.sort(key=_order)
    ranked = [card for card in cards if any_played(card.holes)]
    for card, rank in zip(ranked, ranking.ranks(each.score for each in ranked), strict=True):
        card.rank = rank
    return cards


def _has_ended(club: Club) -> bool:
    """A daily's last results come in as it is settled, just after it closes."""
    unsettled = _dailies(club, club.season).filter(settled=False)
    return club.season_closes_at <= timezone.now() and not unsettled.exists()


def lock_and_close(key: str) -> Club:
    """The club, locked, with the cards of every season that has ended made final."""
    club = lookup.by_key(Club.objects.select_for_update(no_key=True), key, "That club has gone.")
    while _has_ended(club):
        Card.objects.bulk_create(card for card in scorecard(club, club.season).cards if card.rank)
        club.season += 1
        club.season_closes_at = closes_at(club, club.season)
        club.save(update_fields=["season", "season_closes_at"])
    return club


def close_due(clubs: QuerySet[Club]) -> None:
    due = clubs.filter(season_closes_at__lte=timezone.now())
    for key in list(due.values_list("pk", flat=True)):
        with suppress(NotFoundError), transaction.atomic():
            lock_and_close(key)

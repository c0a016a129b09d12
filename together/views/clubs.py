"""A club's boards: its day, and its seasons."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.models import Player
from engine import SOLITAIRES
from leaderboards import streaks
from leaderboards.boards import PAGE_SIZE
from leaderboards.models import EITHER
from leaderboards.views.listing import Pager
from leaderboards.views.queries import page_number
from together.clubs import circles, days, membership, scoring, seasons
from together.clubs.schedule import Schedule
from together.models import Card
from together.views import common

_LEADERS_SHOWN = 10
_WINNERS_SHOWN = 12
_HOLES_ACROSS = 10  # As many as a phone has room for.


@require_safe
def today(request: HttpRequest, key: str) -> HttpResponse:
    player, club = common.open_club(request, key)
    day, schedule = zones.today(player), Schedule(club)
    holes = schedule.games_on(day)
    everyone = list(membership.members_of(club).order_by("name_key"))
    games = sorted(SOLITAIRES, key=lambda name: name not in holes)
    boards = [days.board_of(club, solitaire, day) for solitaire in games]
    found = streaks.streaks_of(everyone, [EITHER])
    held = [(each, found[each.pk][EITHER]) for each in everyone]
    held.sort(key=lambda pair: (-pair[1].current, -pair[1].best))
    context = {
        "club": club,
        "day": day,
        "holes": holes,
        "size": len(everyone),
        "circle": circles.circle_of(club),
        "boards": [(each, each.leaders(player, _LEADERS_SHOWN)) for each in boards],
        "to_play": days.still_to_play(player, boards),
        "streaks": [
            pair for at, pair in enumerate(held) if at < _LEADERS_SHOWN or pair[0] == player
        ],
    }
    return render(request, "together/club_today.html", context)


class Stretch(NamedTuple):
    """The holes of a season that are on show at once, as a card has a front and a back nine."""

    number: int
    holes: range
    first_day: date
    last_day: date


class Line(NamedTuple):
    card: Card
    holes: list[tuple[str, int, bool]]  # The mark, strokes over par, and whether it is dropped.
    handicaps: list[float | None]


@require_safe
def season(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    player, club = common.open_club(request, key)
    day = zones.today(player)
    latest = seasons.season_to_show(club, day)
    sheet = seasons.find(club, day, number)
    stretches = _stretches(sheet)
    stretch = _chosen(stretches, request.GET.get("holes"), day)
    pager = Pager.nearest(page_number(request), len(sheet.cards), PAGE_SIZE)
    context: dict[str, Any] = {
        "club": club,
        "day": day,
        "scorecard": sheet,
        "stretches": stretches,
        "stretch": stretch,
        "tees": [sheet.tees[at] for at in stretch.holes],
        "lines": [_line(card, sheet, stretch) for card in _page_of(sheet.cards, pager, player)],
        "pager": pager,
        "latest": latest,
        "winners": seasons.winners(club)[:_WINNERS_SHOWN],
        "resigned_penalty": scoring.RESIGNED_PENALTY,
        "missed_penalty": scoring.MISSED_PENALTY,
    }
    return render(request, "together/club_season.html", context)


def _stretches(sheet: seasons.Scorecard) -> list[Stretch]:
    """Of whole days, and as even as can be."""
    games, length = len(sheet.rules.games), len(sheet.days)
    count = -(-length // max(1, _HOLES_ACROSS // games))
    starts = [-(-length * part // count) for part in range(count + 1)]
    return [
        Stretch(number, range(first * games, end * games), sheet.days[first], sheet.days[end - 1])
        for number, (first, end) in enumerate(pairwise(starts), 1)
    ]


def _chosen(stretches: list[Stretch], asked: str | None, day: date) -> Stretch:
    named = (each for each in stretches if str(each.number) == asked)
    begun = (each for each in reversed(stretches) if each.first_day <= day)
    return next(named, None) or next(begun, stretches[0])


def _page_of(cards: Sequence[Card], pager: Pager, player: Player) -> list[Card]:
    """With the player's own card, wherever it stands."""
    return [
        card
        for at, card in enumerate(cards)
        if at // PAGE_SIZE == pager.number - 1 or card.player_id == player.pk
    ]


def _line(card: Card, sheet: seasons.Scorecard, stretch: Stretch) -> Line:
    holes = [(card.holes[at][0], card.holes[at][1], at in card.dropped) for at in stretch.holes]
    return Line(card, holes, [card.handicaps.get(game) for game in sheet.rules.games])

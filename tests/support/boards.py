"""Results for tests of boards and streaks."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts import zones
from engine import Status
from games import endings, ranked_runs, starting
from games.models import Game
from tests.support.games import make_daily


def at(moment, zone="UTC"):
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone))


def begin(player, solitaire="golf"):
    """The player's daily of this moment, started as the site starts it."""
    make_daily(solitaire, zones.today(player))
    game = starting.start_daily(player, solitaire)
    ranked_runs.start_clock(game)
    return game


@transaction.atomic(savepoint=False)
def end(game, won=True, **figures):
    """End a game with the outcome given, without the time that playing it would take."""
    figures = {"total": 35, "ms": 60_000, "cards_left": 0 if won else 5} | figures
    figures.setdefault("strokes", figures["total"])
    game.status, game.ended_at = Status.WON if won else Status.RESIGNED, timezone.now()
    for name, value in figures.items():
        setattr(game, name, value)
    game.save()
    endings.follow(game)
    return game


def finish(player, round_=None, **figures):
    """A whole run of a round, by default the player's Golf of today."""
    round_ = round_ or make_daily("golf", zones.today(player))
    game = Game(player=player, round=round_, deal=round_.deal, started_at=timezone.now())
    return end(game, **figures)


def places(rows):
    return [(row.rank, row.name) for row in rows]

"""Dailies and results with any figures, for scoring. No card is played."""

from django.utils import timezone

from games.models import Game
from leaderboards import board_cache
from leaderboards.results import result_of
from tests.support.games import make_daily


def make_hole(solitaire, day, par=40, pro=44):
    daily = make_daily(solitaire, day)
    daily.deal.par, daily.deal.pro_line = par, " ".join("d" * (pro or 0))
    daily.deal.save()
    return daily


def put_result(player, daily, run):
    """`run` is the total of a win, or "resigned", or "struck"."""
    total, now = run if isinstance(run, int) else 40, timezone.now()
    ending = {"status": "resigned", "cards_left": 9} if run == "resigned" else {"status": "won"}
    figures = {"total": total, "strokes": total, "ms": 1500 * total, "ended_at": now}
    game = Game.objects.create(player=player, deal=daily.deal, round=daily, **ending, **figures)
    result_of(game, player, struck=run == "struck").save()
    board_cache.clear()

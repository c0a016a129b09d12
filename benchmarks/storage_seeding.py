"""Long histories, and ways to weigh them. Run by `harness.call`."""

import random
import tracemalloc
from collections.abc import Sequence
from datetime import timedelta
from itertools import accumulate

from django.db import transaction

from accounts import moderation, zones
from accounts.models import Player
from benchmarks.seeding import signed_in
from coach.audit import downloads
from coach.models import Download
from common import exports
from engine import SOLITAIRES, Action, Entry, Status
from games import dailies, log, log_format
from games.models import Game, PackedLog, Round
from leaderboards import rebuilding, results
from leaderboards.models import Result
from tests.support.games import make_daily

_DRAWS = 50  # With Golf's 35 cards, as many commands as a game of the demo has.
_LONG_AGO = timedelta(days=30)  # No worker is still busy with such a day.


def _play(runs: Sequence[tuple[Player, Round]]) -> list[Game]:
    """Won and packed. The logs have a real one's length and pace, but would not replay."""
    chance, games, logs = random.Random(1), [], []
    for player, daily in runs:
        moves = ["d"] * _DRAWS + daily.deal.line.split()[:35]
        chance.shuffle(moves)
        times = list(accumulate(chance.randrange(500, 5000) for _ in moves))
        entries = [Entry(Action.MOVE, *each) for each in zip(times, moves, strict=True)]
        moments = dict.fromkeys(("created_at", "started_at", "ended_at"), daily.opens_at)
        figures = {"total": len(moves), "strokes": len(moves), "ms": times[-1], **moments}
        game = Game(player=player, round=daily, deal=daily.deal, status=Status.WON, **figures)
        game.played = game.packed = True
        games.append(game)
        logs.append(PackedLog(game=game, data=log_format.pack(log_format.Log(entries, []))))
    Game.objects.bulk_create(games, 500)
    PackedLog.objects.bulk_create(logs, 500)
    Round.objects.filter(day__lte=zones.today(None) - _LONG_AGO).update(settled=True)
    return games


@transaction.atomic
def veteran(games: int) -> tuple[int, str]:
    """The id and the cookie of a player of both dailies every day."""
    (player, cookie), last = signed_in(), zones.today(None) - _LONG_AGO - zones.DAY
    days = (last - back * zones.DAY for back in range(games // len(SOLITAIRES)))
    _play([(player, make_daily(name, day)) for day in days for name in SOLITAIRES])
    rebuilding.recount([player.pk])
    return player.pk, cookie


@transaction.atomic
def busy_day(runs: int) -> str:
    """The address of its download."""
    daily = make_daily("golf", zones.today(None) - _LONG_AGO)
    players = Player.objects.bulk_create((Player(username=f"p{n}") for n in range(runs)), 500)
    games = _play([(player, daily) for player in players])
    Result.objects.bulk_create((results.result_of(game, game.player) for game in games), 500)
    for missing in list(dailies.missing_dailies(dailies.days_to_keep_ready())):
        make_daily(*missing)  # So that the server has nothing to solve meanwhile.
    return f"/audit/golf/{daily.day}.json"


def export_peaks(player_ids: list[int]) -> list[tuple[int, int]]:
    """The bytes of each one's export, and the most that were held while it was made."""
    found = []
    for player in (Player.objects.get(pk=pk) for pk in (player_ids[0], *player_ids)):
        tracemalloc.start()
        found.append((sum(map(len, exports.as_json(player))), tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    return found[1:]  # The first warms up.


def moderate(deed: str, player_id: int) -> None:
    getattr(moderation, deed)(Player.objects.get(pk=player_id))


def log_figures() -> tuple[int, int, int]:
    """Games, moves, and the bytes of their packed logs."""
    entries = (entry for game in Game.objects.all() for entry in log.entries(game))
    moves = sum(entry.action is Action.MOVE for entry in entries)
    return Game.objects.count(), moves, sum(len(each.data) for each in PackedLog.objects.all())


def make_downloads() -> None:
    for daily in Round.objects.filter(settled=True):
        downloads.make(daily)


def delete_games() -> None:
    Download.objects.all().delete()
    Game.objects.all().delete()

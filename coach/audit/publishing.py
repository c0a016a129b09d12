"""What is published of a daily: its hash from the start, and all of it once it has closed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.urls import reverse

from accounts.errors import ForbiddenError, NotFoundError
from coach.audit.dayfile import DayFile, Logged, RankedRun, deal_hash
from engine import SOLITAIRES, ranking
from games import dailies, rounds
from games.models import Command, Round
from leaderboards.models import Result

_RUNS_AT_A_TIME = 200


class Seal(NamedTuple):
    game: str
    day: date
    rules: str
    hash: str
    opens_at: datetime
    closes_at: datetime
    deal: str | None = None
    salt: str | None = None
    download: str | None = None


def daily_on(solitaire: str, day: date) -> Round:
    if solitaire in SOLITAIRES and (daily := dailies.find_daily(solitaire, day)):
        return daily
    raise NotFoundError("There is no such daily.")


def seal_of(daily: Round) -> Seal:
    assert daily.day, "Contests are private."
    deal = daily.deal
    digest = deal_hash(daily.salt, daily.day, deal.rules_key, deal.cards)
    seal = Seal(daily.solitaire, daily.day, deal.rules_key, digest, daily.opens_at, daily.closes_at)
    if not daily.closed:
        return seal
    download = reverse("coach:download", args=[daily.solitaire, daily.day])
    return seal._replace(deal=deal.cards, salt=daily.salt, download=download)


def seals_since(day: date) -> list[Seal]:
    since = Round.objects.filter(day__gte=day).select_related("deal").order_by("day", "solitaire")
    return [seal_of(daily) for daily in since]


def day_file(daily: Round) -> Iterator[bytes]:
    """The day as JSON, in pieces, with a line for each run."""
    if not daily.closed:
        raise ForbiddenError("A day can be downloaded once it has closed everywhere.")
    if not daily.settled:
        rounds.settle(daily)
    return _pieces(daily)


def _pieces(daily: Round) -> Iterator[bytes]:
    seal, deal = seal_of(daily), daily.deal
    facts = (seal.day, seal.rules, deal.cards, daily.salt, seal.hash, deal.par, deal.line)
    yield msgspec.json.encode(DayFile("patience-club-day-1", *facts, [])).removesuffix(b"]}")
    board = daily.results.filter(by_total__isnull=False).order_by("by_total", "player")
    rows = list(board.values_list("game", "by_total"))
    ranks = ranking.ranks(key or 0 for _, key in rows)
    for start in range(0, len(rows), _RUNS_AT_A_TIME):
        batch = slice(start, start + _RUNS_AT_A_TIME)
        rank_of = dict(zip((game for game, _ in rows[batch]), ranks[batch], strict=True))
        lines = b",\n".join(map(msgspec.json.encode, _runs(rank_of)))
        yield (b",\n" if start and lines else b"\n") + lines
    yield b"\n]}\n"


def _runs(rank_of: dict[UUID, int]) -> Iterator[RankedRun]:
    logs = defaultdict(list)
    commands = Command.objects.filter(game__in=rank_of).order_by("game_id", "version")
    for game, ms, move, action, auto in commands.values_list(
        "game", "ms", "move", "action", "auto"
    ):
        logs[game].append(Logged(ms, move or action, auto))
    results = Result.objects.filter(game__in=rank_of).select_related("player")
    for result in results.order_by("by_total", "player"):
        rank, log = rank_of[result.game_id], logs[result.game_id]
        yield RankedRun(rank, result.player.username, *result.outcome, result.points, log)

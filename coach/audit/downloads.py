"""A closed day's file: made once, kept in the database, and made again when its board changes."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import compress_sequence
from django.utils.translation import gettext

from accounts.models import Player
from coach.audit.dayfile import DayFile, Digest, Logged, RankedRun
from coach.audit.publishing import seal_of
from coach.models import Download
from common.errors import ForbiddenError
from engine import ranking
from games import log, ranked_runs
from games.cache_lock import CacheLock
from games.models import Round
from leaderboards.models import Result

_KEPT_READY = timedelta(days=8)  # Older days are made when they are asked for.
_RUNS_AT_A_TIME = 200
_MAKING_SECONDS = 60
# A result that is recounted gets a new id.
_LINES = f"""
    SELECT result.id || ' ' || by_total || ' ' || username AS line
    FROM {Result._meta.db_table} AS result
    JOIN {Player._meta.db_table} AS player ON player.id = player_id
    WHERE round_id = %s AND by_total IS NOT NULL ORDER BY by_total, player_id
"""


def ready(daily: Round) -> Download | None:
    """The stored file, if it shows the board as it stands."""
    if not daily.closed:
        raise ForbiddenError(gettext("A day can be downloaded once it has closed everywhere."))
    return Download.objects.defer("gzipped").filter(round=daily, board=_fingerprint(daily)).first()


def make(daily: Round) -> Download:
    with CacheLock(f"download:{daily.pk}", _MAKING_SECONDS).held(_MAKING_SECONDS):
        if made_meanwhile := ready(daily):
            return made_meanwhile
        if not daily.settled:
            ranked_runs.settle(daily)
        board, head = _fingerprint(daily), _head(daily)
        digest = Digest(head)
        gzipped = b"".join(compress_sequence(_pieces(daily, head, digest)))
        made = {"board": board, "digest": str(digest), "gzipped": gzipped}
        return Download.objects.update_or_create(round=daily, defaults=made)[0]


def keep_recent_days_ready() -> None:
    now = timezone.now()
    recent = Round.objects.filter(day__gte=(now - _KEPT_READY).date(), closes_at__lte=now)
    for daily in recent.filter(settled=True).select_related("deal"):
        if not ready(daily):
            make(daily)


def _board(daily: Round) -> QuerySet[Result]:
    return daily.results.filter(by_total__isnull=False).order_by("by_total", "player")


def _fingerprint(daily: Round) -> str:
    """Read from the board itself, so that no ban, strike, rename or rebuild can be missed."""
    join = {"postgresql": "string_agg", "sqlite": "group_concat"}[connection.vendor]
    with connection.cursor() as cursor:  # Fetching each row would be most of a download's cost.
        cursor.execute(f"SELECT {join}(line, ' ') FROM ({_LINES}) AS board", [daily.pk])
        return hashlib.sha256(f"{daily.settled} {cursor.fetchone()[0]}".encode()).hexdigest()


def _head(daily: Round) -> DayFile:
    seal, deal = seal_of(daily), daily.deal
    facts = (seal.day, seal.rules, deal.cards, daily.salt, seal.hash, deal.par, deal.line)
    return DayFile("patience-club-day-1", *facts, [])


def _pieces(daily: Round, head: DayFile, digest: Digest) -> Iterator[bytes]:
    """The day as JSON, with a line for each run."""
    yield msgspec.json.encode(head).removesuffix(b"]}")
    for number, run in enumerate(_all_runs(daily)):
        digest.add(run)
        yield (b",\n" if number else b"\n") + msgspec.json.encode(run)
    yield f'\n],"digest":"{digest}"}}\n'.encode()


def _all_runs(daily: Round) -> Iterator[RankedRun]:
    rows = list(_board(daily).values_list("game", "by_total"))
    ranks = ranking.ranks(key or 0 for _, key in rows)
    for start in range(0, len(rows), _RUNS_AT_A_TIME):
        batch = slice(start, start + _RUNS_AT_A_TIME)
        yield from _runs(dict(zip((game for game, _ in rows[batch]), ranks[batch], strict=True)))


def _runs(rank_of: dict[UUID, int]) -> Iterator[RankedRun]:
    logs = log.read_many(rank_of)
    results = Result.objects.filter(game__in=rank_of).select_related("player")
    for result in results.order_by("by_total", "player"):
        rank, entries = rank_of[result.game_id], logs[result.game_id].entries
        logged = [Logged(ms, move or action.value, auto) for action, ms, move, auto in entries]
        yield RankedRun(rank, result.player.username, *result.outcome, result.points, logged)

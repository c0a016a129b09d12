"""Flagging players whose dailies knew too much. Nothing is struck here."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from coach import jobs
from coach.models import Flag, Scrutiny
from coach.reviews import story_of
from common import batches
from engine import Line
from games import log
from games.models import Game, Round
from leaderboards.models import Result
from solver.judging import RUNS_WEIGHED, Sign, Trials, case_against, weigh_run

_LOOKS_BACK = timedelta(days=7)
_KEPT_FOR = timedelta(days=90)
_MOST_WAITING = 5000


def queue_new_runs() -> None:
    """The ranked runs of recent dailies, the oldest day and the best results first."""
    now = timezone.now()
    room = max(0, _MOST_WAITING - Scrutiny.objects.filter(due_at__isnull=False).count())
    recent = Round.objects.filter(day__isnull=False, closes_at__gt=now - _LOOKS_BACK)
    fresh = Result.objects.filter(round__in=recent, by_total__isnull=False, game__scrutiny=None)
    games = fresh.order_by("day", "by_total").values_list("game", flat=True)[:room]
    Scrutiny.objects.bulk_create([Scrutiny(game_id=game) for game in games], ignore_conflicts=True)


def delete_old() -> None:
    old = Scrutiny.objects.filter(game__round__closes_at__lt=timezone.now() - _KEPT_FOR)
    batches.delete(old, together=500)


def take_a_turn() -> bool:
    job = jobs.claim(Scrutiny.objects.select_related("game__deal").order_by("due_at"))
    if job is None:
        return False
    game = job.game
    lines = {
        Sign.PAR_LINE: game.deal.par_line,
        Sign.PRO_LINE: game.deal.pro_moves,
        Sign.BEST_RUN: _best_line_before(game),
    }
    hinted = log.hinted_positions(game)
    found = weigh_run(story_of(game), game.total, lines, hinted)
    with transaction.atomic():
        if jobs.release(job, due_at=None, stored=msgspec.to_builtins(found)):
            _flag_if_there_is_a_case(game)
    return True


def _best_line_before(game: Game) -> Line:
    earlier = Result.objects.filter(round=game.round_id, game__ended_at__lt=game.ended_at)
    best = earlier.filter(won=True, by_total__isnull=False).order_by("by_total").first()
    return tuple(stroke.move for stroke in story_of(best.game).last_line) if best else ()


def _flag_if_there_is_a_case(game: Game) -> None:
    """A run is evidence only once, so a ruling is never asked for twice."""
    runs = Scrutiny.objects.filter(
        game__player=game.player_id,
        game__round__solitaire=game.deal.rules.game,
        game__flag__stored__isnull=True,
        game__later_flags=None,
        due_at=None,
    )
    latest = list(runs.select_related("game").order_by("-game__round__day")[:RUNS_WEIGHED])
    if case := case_against([run.found for run in latest]):
        last, *earlier = (
            run.game
            for run in latest[: case.dailies]
            if run.found.get(case.sign, Trials()).weight > 0
        )
        raised = {"stored": msgspec.to_builtins(case), "handled": False}
        flag, _ = Flag.objects.update_or_create(game=last, defaults=raised)
        flag.earlier.set(earlier)

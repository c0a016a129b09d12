"""How everyone else did at a daily, and where they went wrong."""

from collections import Counter, defaultdict
from statistics import median_low
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from coach import jobs
from coach.models import Slip
from coach.reviews import story_of
from engine import Line, Rules, format_line
from games.models import Deal, Round
from leaderboards.models import Result
from solver.judging import Prover, judge_stroke

MOST_STUDIED = 200
_NODES_A_RUN = 1_500_000
_MOST_TRAPS = 3


class Trap(NamedTuple):
    """A losing move, with the first line that was found to reach it."""

    line: Line
    runs: int
    cost: int | None  # As a slip's, for the middle one of its runs.


class DaySummary(NamedTuple):
    players: int
    wins: int
    median_total: int | None  # Of the wins.
    studied: int
    waiting: int
    slips_by_move: Counter[int]
    traps: list[Trap]

    @property
    def slipped(self) -> int:
        return self.slips_by_move.total()


def daily_of(deal: Deal) -> Round | None:
    """A casual game of a past daily has one too."""
    return Round.objects.select_related("deal").filter(deal=deal, day__isnull=False).first()


def _ranked(daily: Round) -> QuerySet[Result]:
    return daily.results.filter(by_total__isnull=False)


def study(daily: Round) -> None:
    """Queue the ended runs that have yet to be studied. Game ids are random, so a sample is."""
    room = max(0, MOST_STUDIED - daily.slips.count())
    fresh = _ranked(daily).filter(game__slip__isnull=True).order_by("game_id")
    slips = [
        Slip(game_id=game, round=daily) for game in fresh.values_list("game", flat=True)[:room]
    ]
    if Slip.objects.bulk_create(slips, ignore_conflicts=True):
        jobs.wake_worker(f"{daily.pk}:{room}")


def take_a_turn() -> bool:
    slip = jobs.claim(Slip.objects.select_related("game__deal").order_by("due_at"))
    if slip is None:
        return False
    story, prover = story_of(slip.game), Prover(_NODES_A_RUN)
    found: dict[str, Any] = {}
    for tip in (*story.tips[1:], story.tips[0]):
        positions = story.positions_to(tip)
        if number := prover.prove(positions, rescue=False).losing_move:
            judgement = judge_stroke(story.line_to(tip)[number - 1])
            found = {
                "cost": round(100 * judgement.gap) if judgement and judgement.mistake else 0,
                "line": format_line(story.moves_to(tip)[:number]),
                "position": positions[number].key,
            }
            break
    jobs.release(slip, due_at=None, **found)
    return True


def _trap(rules: Rules, slips: list[Slip]) -> Trap:
    costs = [slip.cost for slip in slips if slip.cost is not None]
    line = min((rules.parse_line(slip.line) for slip in slips), key=len)
    return Trap(line, len(slips), median_low(costs) if costs else None)


def summary(daily: Round) -> DaySummary:
    ranked = _ranked(daily)
    counts = ranked.aggregate(players=Count("pk"), wins=Count("pk", filter=Q(won=True)))
    totals = ranked.order_by("by_total").values_list("total", flat=True)
    median = totals[(counts["wins"] - 1) // 2 :].first() if counts["wins"] else None
    slips = list(daily.slips.filter(game__result__by_total__isnull=False).order_by("pk"))
    by_place: dict[tuple[str, str], list[Slip]] = defaultdict(list)
    for slip in slips:
        if slip.line:
            by_place[slip.position, slip.line.split()[-1]].append(slip)
    traps = [_trap(daily.deal.rules, alike) for alike in by_place.values()]
    traps.sort(key=lambda trap: (not trap.cost, -trap.runs, len(trap.line)))
    studied = sum(slip.done for slip in slips)
    by_move = Counter(len(slip.line.split()) for slip in slips if slip.line)
    return DaySummary(
        counts["players"],
        counts["wins"],
        median,
        studied,
        len(slips) - studied,
        by_move,
        traps[:_MOST_TRAPS],
    )

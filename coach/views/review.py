from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from coach import day_study, lesson, moments, playbacks, puzzles, strokes, verdict
from coach.report import Report
from frontend.stamps import open_to_guests
from games.starting import start_casual


@require_safe
@never_cache
def page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    report = Report.asked_for(request, game_id)
    if daily := day_study.daily_of(report.game.deal):
        day_study.study(daily)
    return render(request, "coach/review.html", _context(report))


@require_safe
@never_cache
def parts(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The parts of the page that fill in while the workers analyse."""
    return render(request, "coach/review/parts.html", _context(Report.asked_for(request, game_id)))


def _context(report: Report) -> dict[str, Any]:
    context: dict[str, Any] = {
        "game": report.game,
        "review": report.review,
        "day_summary": report.day_summary,
        "working": not report.review.done
        or bool(report.day_summary and report.day_summary.waiting),
        "proofs": len(report.branches),
        "all_seeing": report.all_seeing,
    }
    if report.branches:
        last, *undone = report.branches
        context.update(last=last, headline=verdict.headline(report), undone=undone)
    if report.review.done:
        context.update(_skill(report))
    context["chances"], context["marks"] = moments.chance_chart(report)
    return context


def _skill(report: Report) -> dict[str, Any]:
    losing = report.branches[0].losing
    return {
        "lesson": lesson.card(report),
        "pro": report.found.lesson,
        "decision": report.decision,
        "blame": losing and losing is not report.decision and verdict.blame(report, losing),
        "judged": len(report.found.judged),
        "mistakes": sum(each.mistake for each in report.found.judged),
        "moments": moments.turning_points(report),
        "spending": strokes.spending(report),
        "puzzles": puzzles.due_puzzles(report.game.player).count(),
    }


@require_safe
@never_cache
def line(request: HttpRequest, game_id: UUID, kind: str, number: int) -> HttpResponse:
    return JsonResponse(
        playbacks.playback(Report.asked_for(request, game_id), kind, number)._asdict()
    )


@open_to_guests
@require_POST
def play_on(request: HttpRequest, game_id: UUID, number: int) -> HttpResponse:
    """A casual game, from the lesson's decision or the line's last position that could be won."""
    report = Report.asked_for(request, game_id)
    if "lesson" in request.POST and report.decision:
        opening = report.story.moves_to(report.decision.previous)
    elif number < len(report.branches) and report.branches[number].rescue:
        opening = report.branches[number].sound_moves
    else:
        raise Http404
    return redirect(start_casual(report.game.player, report.game.deal, opening))

"""The lines that a review offers to watch, by kind and number."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.utils.translation import gettext

from coach import frames
from coach.frames import Playback
from coach.report import Report
from common.errors import NotFoundError
from engine import Line
from solver.judging import Proof, detours

Item = TypeVar("Item")


def playback(report: Report, kind: str, number: int) -> Playback:
    return _one([make for name, make in _KINDS.items() if name == kind])(report, number)


def _one(items: Sequence[Item], index: int = 0) -> Item:
    if index >= len(items):
        raise NotFoundError(gettext("This review has no such line."))
    return items[index]


def _playback(report: Report, title: str, line: Line, proof: Proof | None, start: int) -> Playback:
    return Playback(title, frames.of_line(report.game.deal, line, proof), start)


def _win(report: Report, title: str, opening: Line, ending: Line) -> Playback:
    line = opening + _one([ending] if ending else [])
    proof = Proof(len(line), len(line) + 1, len(line) + 1)
    return _playback(report, title, line, proof, len(opening))


def _played(report: Report, number: int) -> Playback:
    line = report.story.moves_to(_one(report.story.tips, number))
    proof = report.found.proofs[number] if number < len(report.found.proofs) else None
    start = proof.losing_move - 1 if proof and proof.losing_move else 0
    if not number and report.decision and report.decision.index in report.on_last_line:
        start = report.decision.number - 1
    return _playback(
        report, gettext("A line you undid") if number else gettext("Your game"), line, proof, start
    )


def _rescue(report: Report, number: int) -> Playback:
    branch = _one(report.branches, number)
    return _win(report, gettext("The winning line"), branch.sound_moves, branch.rescue)


def _pro(report: Report, number: int) -> Playback:
    lesson = _one([report.found.lesson] if report.found.lesson else [], number)
    opening = report.story.moves_to(report.story.tips[0])[: lesson.given]
    title, ending = gettext("The pro's line"), report.rules.parse_line(lesson.pro_line)
    if lesson.pro_won:
        return _win(report, title, opening, ending)
    return _playback(report, title, opening + ending, None, len(opening))


def _par(report: Report, number: int) -> Playback:
    return _win(report, gettext("The par line"), (), report.par_line)


def _shortcut(report: Report, first: int) -> Playback:
    detour = _one([each for each in detours(report.found.endings) if each.first == first])
    opening = report.story.moves_to(report.story.tips[0])[: first - 1]
    return _win(report, gettext("A shorter way"), opening, report.rules.parse_line(detour.shortcut))


def _stroke(report: Report, index: int) -> Playback:
    """The line on which a stroke was made, opened just before it."""
    stroke, line = _one(report.story.strokes, index), report.story.moves_to(index)
    for branch in report.branches:
        if branch.moves[: len(line)] == line:
            return _played(report, branch.number)._replace(start=stroke.number - 1)
    return _playback(report, gettext("A line you undid"), line, None, stroke.number - 1)


def _better(report: Report, index: int) -> Playback:
    judgement = _one([each for each in report.found.judged if each.stroke == index])
    opening = report.story.moves_to(report.story.strokes[index].previous)
    line = opening + report.rules.parse_line(judgement.best.plan)
    return _playback(report, gettext("The better move"), line, None, len(opening))


def _trap(report: Report, number: int) -> Playback:
    line = _one(report.day_summary.traps if report.day_summary else [], number).line
    proof = Proof(len(line), len(line), len(line))
    return _playback(report, gettext("Where others went wrong"), line, proof, len(line) - 1)


_KINDS: dict[str, Callable[[Report, int], Playback]] = {
    "played": _played,
    "pro": _pro,
    "rescue": _rescue,
    "par": _par,
    "shortcut": _shortcut,
    "stroke": _stroke,
    "better": _better,
    "trap": _trap,
}

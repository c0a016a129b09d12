"""The turning points of a game, a plain sentence each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from coach.report import Report
from coach.wording import comparison, doing, percent, sentence, the_cards
from frontend.charts import Mark, Point
from solver.judging import Stroke

_MOST_MISTAKES = 10
_MOST_FINDS = 2
_MOST_SWINGS = 3
_LEAST_FIND = 0.15
_LEAST_SWING = 0.2


class Moment(NamedTuple):
    stroke: Stroke
    tone: str  # A badge's class.
    label: str
    text: str
    undone: bool = False
    has_better: bool = False


def turning_points(report: Report) -> list[Moment]:
    moments = (*_mistakes(report), *_finds(report), *_swings(report))
    return sorted(moments, key=lambda moment: moment.stroke.index)


def _mistakes(report: Report) -> Iterator[Moment]:
    mistakes = sorted((each for each in report.found.judged if each.mistake), key=lambda j: -j.gap)
    for judgement in mistakes[:_MOST_MISTAKES]:
        undone = judgement.stroke not in report.on_last_line
        stroke = report.story.strokes[judgement.stroke]
        text = comparison(report.rules, judgement)
        yield Moment(stroke, "bad", "Mistake", text, undone, has_better=True)


def _finds(report: Report) -> Iterator[Moment]:
    """Choices where the move made was clearly better than every other."""
    finds = [
        (each.played.chance - max(other.chance for other in each.options[1:]), each)
        for each in report.found.judged
        if each.stroke in report.on_last_line and all(other.worse for other in each.options[1:])
    ]
    for lead, judgement in sorted(finds, key=lambda find: -find[0])[:_MOST_FINDS]:
        stroke, chance = report.story.strokes[judgement.stroke], judgement.played.chance
        text = (
            f"{sentence(doing((stroke.move,)))} was best. It left a chance of {percent(chance)}, "
            f"and nothing else more than {percent(round(chance - lead, 3))}."
        )
        if lead >= _LEAST_FIND:
            yield Moment(stroke, "good", "Well played", text)


def _swings(report: Report) -> Iterator[Moment]:
    """Changes of fortune that a newly seen card brought, apart from the choice that showed it."""
    line, swings = report.story.last_line, []
    for (_, before), (number, after) in pairwise(report.found.chances):
        stroke = line[number - 1]
        judgement = next((j for j in report.found.judged if j.stroke == stroke.index), None)
        expected = judgement.played.chance if judgement else before
        if stroke.unseen != stroke.unseen_after and abs(after - expected) >= _LEAST_SWING:
            swings.append((expected, after, stroke))
    swings.sort(key=lambda swing: -abs(swing[1] - swing[0]))
    for before, after, stroke in swings[:_MOST_SWINGS]:
        shown = the_cards(stroke.unseen - stroke.unseen_after)
        label, went = ("Good luck", "rose") if after > before else ("Bad luck", "fell")
        text = f"You turned up {shown}, and your chance {went} from {percent(before)}"
        yield Moment(stroke, "info", label, f"{text} to {percent(after)}.")


def chances(report: Report) -> list[int]:
    """Percentages, as far as they are charted. A move that changes nothing keeps the last one."""
    charted, found = dict(report.found.chances), list[int]()
    last = len(report.story.last_line) if report.review.done else max(charted, default=-1)
    for number in range(last + 1):
        found.append(round(100 * charted[number]) if number in charted else found[-1])
    return found


def chance_chart(report: Report) -> tuple[list[Point], list[Mark]]:
    mistakes = {
        report.story.strokes[each.stroke].number
        for each in report.found.judged
        if each.mistake and each.stroke in report.on_last_line
    }
    points = [Point(str(at), chance, at in mistakes) for at, chance in enumerate(chances(report))]
    losing = report.branches[0].proof.losing_move if report.branches else None
    return points, [Mark("Lost here", losing)] if losing and losing < len(points) else []

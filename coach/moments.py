"""The turning points of a game, a plain sentence each."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext

import solver
from coach.report import Report
from frontend.charts import Mark, Point
from games.wording import comparison, doing, percent, sentence, the_cards, whole_percent
from solver.judging import Judgement, Stroke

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


class Swing(NamedTuple):
    """A change of fortune that a newly seen card brought, apart from the choice that showed it."""

    stroke: Stroke
    before: float
    after: float


def turning_points(report: Report) -> list[Moment]:
    choices = (*_mistakes(report), *_praise(report))
    moments = (*choices, *_swings(report, {moment.stroke.index for moment in choices}))
    return sorted(moments, key=lambda moment: moment.stroke.index)


def _mistakes(report: Report) -> Iterator[Moment]:
    mistakes = sorted((each for each in report.found.judged if each.mistake), key=lambda j: -j.gap)
    for judgement in mistakes[:_MOST_MISTAKES]:
        undone = judgement.stroke not in report.on_last_line
        stroke = report.story.strokes[judgement.stroke]
        text = comparison(report.rules, judgement)
        yield Moment(stroke, "bad", gettext("Mistake"), text, undone, has_better=True)


def _lead(judgement: Judgement) -> float:
    return round(judgement.played.chance - max(other.chance for other in judgement.options[1:]), 3)


def finds(report: Report) -> list[Judgement]:
    """Moves clearly better than every other, the best first. None is forced, or the obvious one."""
    found = [
        each
        for each in report.found.judged
        if each.stroke in report.on_last_line and _lead(each) >= _LEAST_FIND
        if all(other.worse for other in each.options[1:]) and not each.forced
        if not _is_obvious(report.story.strokes[each.stroke])
    ]
    return sorted(found, key=_lead, reverse=True)[:_MOST_FINDS]


def _is_obvious(stroke: Stroke) -> bool:
    return stroke.move == solver.useful_move(stroke.before, stroke.unseen)


def _praise(report: Report) -> Iterator[Moment]:
    for judgement in finds(report):
        stroke, chance = report.story.strokes[judgement.stroke], judgement.played.chance
        text = gettext(
            "%(move)s was best. It left a chance of %(best)s, and nothing else more than %(rest)s."
        ) % {
            "move": sentence(doing((stroke.move,))),
            "best": percent(chance),
            "rest": percent(round(chance - _lead(judgement), 3)),
        }
        yield Moment(stroke, "good", gettext("Well played"), text)


def _swings(report: Report, told: set[int]) -> Iterator[Moment]:
    """The largest, and any that follows a choice that is told, whose figure it explains."""
    swings = sorted(_course(report)[1], key=lambda swing: -abs(swing.after - swing.before))
    for place, swing in enumerate(swings):
        if place < _MOST_SWINGS or swing.stroke.index in told:
            label = gettext("Good luck") if swing.after > swing.before else gettext("Bad luck")
            yield Moment(swing.stroke, "info", label, _told(swing))


def luck_after(report: Report, stroke: Stroke) -> str:
    """What the card that a move turned up did to its chance, if the chart shows it."""
    return next((_told(each) for each in _course(report)[1] if each.stroke is stroke), "")


def _told(swing: Swing) -> str:
    stroke, before, after = swing
    if after > before:
        text = gettext("You turned up %(cards)s, and your chance rose from %(old)s to %(new)s.")
    else:
        text = gettext("You turned up %(cards)s, and your chance fell from %(old)s to %(new)s.")
    cards = the_cards(stroke.unseen - stroke.unseen_after)
    return text % {"cards": cards, "old": percent(before), "new": percent(after)}


def _course(report: Report) -> tuple[dict[int, float], list[Swing]]:
    """The one chance after each move, for the chart and the text alike, and its swings.

    A judged choice was tried in more worlds than the chart's samples, so its figure stands,
    unless the card that it showed changed the game's fortune.
    """
    sampled = dict(report.found.chances)
    judged = {each.stroke: each for each in report.found.judged}
    if report.decision and (taught := report.found.judgement_of(report.decision.index)):
        judged[taught.stroke] = taught
    course, swings = {0: sampled[0]} if sampled else {}, []
    latest = sampled.get(0, 0.0)
    for stroke in report.story.last_line if sampled else ():
        judgement, after = judged.get(stroke.index), sampled.get(stroke.number)
        expected = judgement.played.chance if judgement else latest
        showed_a_card = stroke.unseen != stroke.unseen_after
        if after is not None and showed_a_card and abs(after - expected) >= _LEAST_SWING:
            swings.append(Swing(stroke, expected, after))
        elif judgement:
            after = expected
        if after is not None:
            course[stroke.number] = latest = after
    return course, swings


def chances(report: Report) -> list[int]:
    """The samples alone, in percent, for the API, which gives each choice's figure apart."""
    return _move_by_move(report, {at: round(100 * chance) for at, chance in report.found.chances})


def _move_by_move(report: Report, charted: dict[int, int]) -> list[int]:
    """As far as they are charted. A move that changes nothing keeps the last one."""
    found: list[int] = []
    last = len(report.story.last_line) if report.review.done else max(charted, default=-1)
    for number in range(last + 1):
        found.append(charted[number] if number in charted else found[-1])
    return found


def chance_chart(report: Report) -> tuple[list[Point], list[Mark]]:
    mistakes = {
        report.story.strokes[each.stroke].number
        for each in report.found.judged
        if each.mistake and each.stroke in report.on_last_line
    }
    course = {at: whole_percent(chance) for at, chance in _course(report)[0].items()}
    figures = enumerate(_move_by_move(report, course))
    points = [Point(str(at), chance, at in mistakes) for at, chance in figures]
    losing = report.branches[0].proof.losing_move if report.branches else None
    return points, [Mark(gettext("Lost here"), losing)] if losing and losing < len(points) else []

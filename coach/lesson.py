"""The one thing that a review teaches: a decision, with the move made beside its best rival."""

from typing import NamedTuple

from django.utils.translation import gettext

from coach import moments, verdict
from coach.report import Report
from games.wording import doing, percent, sentence, whole_percent
from solver.judging import Judgement, Option, Stroke


class Bar(NamedTuple):
    label: str
    move: str
    chance: str
    width: int
    tone: str


class Card(NamedTuple):
    stroke: Stroke
    tone: str  # A badge's class.
    label: str
    text: str
    bars: list[Bar]
    luck: str  # What the card that it turned up then did to the chance.
    undone: bool


def card(report: Report) -> Card | None:
    """The decision to regret, or else the best move. A review from release 1.0 has neither."""
    if stroke := report.decision:
        tone, label, text = verdict.blame(report, stroke)
    elif report.found.lesson and (finds := moments.finds(report)):
        stroke, tone, label = report.story.strokes[finds[0].stroke], "good", gettext("Well played")
        text = gettext("You passed over the obvious move for a better one.")
    else:
        return None
    judgement = report.found.judgement_of(stroke.index)
    bars = _bars(report, judgement, tone) if judgement else []
    if judgement and judgement.mistake:
        text = ""  # The bars say it.
    luck = moments.luck_after(report, stroke)
    return Card(stroke, tone, label, text, bars, luck, stroke.index not in report.on_last_line)


def _bars(report: Report, judgement: Judgement, tone: str) -> list[Bar]:
    def bar(label: str, option: Option, tone: str) -> Bar:
        move = sentence(doing(report.rules.parse_line(option.plan)))
        return Bar(label, move, percent(option.chance), whole_percent(option.chance), tone)

    played = bar(gettext("Your move"), judgement.played, tone)
    rival = max(judgement.options[1:], key=lambda option: option.chance)
    if judgement.mistake:
        return [played, bar(gettext("The better move"), rival, "good")]
    return [played, bar(gettext("The best of the rest"), rival, "")]

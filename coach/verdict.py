"""The headline of a review: what happened, and whether it was skill or luck."""

from typing import NamedTuple

from django.utils.translation import gettext

from coach import reviews
from coach.report import Branch, Report
from games.wording import comparison
from solver.judging import Stroke


class Headline(NamedTuple):
    title: str
    text: str


class Blame(NamedTuple):
    tone: str  # A badge's class.
    label: str
    text: str


def headline(report: Report) -> Headline:
    branch = report.branches[0]
    proof = branch.proof
    if stroke := branch.losing:
        text = gettext("After it, there was no win even with every card known.")
        return Headline(gettext("Move %(number)s lost the game") % {"number": stroke.number}, text)
    if branch.strokes and branch.strokes[-1].after.won:
        return Headline(gettext("You won"), _against_the_pro(report))
    if proof.winnable > proof.length:
        text = gettext("With every card known, there was a win from where you stopped.")
        return Headline(gettext("It could still be won"), text)
    if proof.lost_from == 0:
        return Headline(
            gettext("This deal had no win"), gettext("No line wins it, even with every card known.")
        )
    return Headline(gettext("Too close to call"), _what_is_proven(branch))


def _against_the_pro(report: Report) -> str:
    lesson, total = report.found.lesson, report.game.total
    if not (lesson and lesson.pro_won):
        return gettext("Your total was %(total)d.") % {"total": total}
    pro = len(lesson.pro_line.split())
    if total < pro:
        text = gettext("Your total of %(total)d beat the pro's %(pro)d.")
    else:
        text = gettext("Your total was %(total)d, and the pro's was %(pro)d.")
    return text % {"total": total, "pro": pro}


def _what_is_proven(branch: Branch) -> str:
    proof, parts = (
        branch.proof,
        [gettext("The search ran out before it could name one losing move.")],
    )
    if proof.winnable > 1:
        words = gettext("The game was winnable after move %(number)s.")
        parts.append(words % {"number": proof.winnable - 1})
    elif proof.winnable:
        parts.append(gettext("The game was winnable at the start."))
    if proof.lost_from <= proof.length:
        parts.append(gettext("It was lost by move %(number)s.") % {"number": proof.lost_from})
    return " ".join(parts)


def blame(report: Report, stroke: Stroke) -> Blame:
    """Skill or luck, for a losing move or a mistake of a finished review."""
    judgement = report.found.judgement_of(stroke.index)
    if judgement and judgement.mistake:
        text = comparison(report.rules, judgement)
        return Blame("bad", gettext("A mistake"), text)
    if judgement:
        text = gettext("On the cards you had seen, no other move was clearly better.")
        return Blame("info", gettext("Bad luck"), text)
    analysis = reviews.analysis_of(report.game, report.story, report.found)
    if stroke.index in {each.index for each in analysis.own_strokes()[: report.found.scanned]}:
        return Blame(
            "info", gettext("Bad luck"), gettext("Nothing else in sight made any progress.")
        )
    text = gettext(
        "Moves made after a hint, or given to you, and those of a very long game are not judged."
    )
    return Blame("", gettext("Not judged"), text)

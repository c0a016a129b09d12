"""The headline of a review: what happened, and whether it was skill or luck."""

from typing import NamedTuple

from coach import reviews
from coach.report import Branch, Report
from games.wording import comparison, counted, doing, sentence
from solver.judging import Stroke


class Headline(NamedTuple):
    title: str
    text: str


class Blame(NamedTuple):
    tone: str  # A badge's class.
    label: str
    text: str


def headline(branch: Branch) -> Headline:
    proof = branch.proof
    if stroke := branch.losing:
        text = (
            f"{sentence(doing((stroke.move,)))} left no way to win. "
            f"{sentence(doing(branch.instead))} would have kept it."
        )
        return Headline(f"Move {stroke.number} lost the game", text)
    if branch.strokes and branch.strokes[-1].after.won:
        return Headline("You won", f"Your winning line took {counted(proof.length, 'move')}.")
    if proof.winnable > proof.length:
        text = f"From where you stopped, there was a win in {counted(len(branch.rescue), 'move')}."
        return Headline("It could still be won", text)
    if proof.lost_from == 0:
        return Headline("This deal had no win", "No line wins it, even with every card known.")
    return Headline("Too close to call", _what_is_proven(branch))


def _what_is_proven(branch: Branch) -> str:
    proof, parts = branch.proof, ["The search ran out before it could name one losing move."]
    if proof.winnable:
        when = f"after move {proof.winnable - 1}" if proof.winnable > 1 else "at the start"
        parts.append(f"The game was winnable {when}.")
    if proof.lost_from <= proof.length:
        parts.append(f"It was lost by move {proof.lost_from}.")
    return " ".join(parts)


def blame(report: Report, stroke: Stroke) -> Blame:
    """Skill or luck, for a losing move of a finished review."""
    judgement = report.found.judgement_of(stroke.index)
    if judgement and judgement.mistake:
        text = comparison(report.rules, judgement, subject="On the cards you had seen, it")
        return Blame("bad", "A mistake", text)
    if judgement:
        text = "On the cards you had seen, no other move was clearly better."
        return Blame("info", "Bad luck", text)
    analysis = reviews.analysis_of(report.game, report.story, report.found)
    if stroke.index in {each.index for each in analysis.own_strokes()[: report.found.scanned]}:
        return Blame("info", "Bad luck", "Nothing else in sight made any progress.")
    text = "Moves made after a hint, or given to you, and those of a very long game are not judged."
    return Blame("", "Not judged", text)

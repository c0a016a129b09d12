"""The one decision of a game that mattered most, and how the pro would have played."""

from collections.abc import Sequence

from msgspec import Struct

from engine import Line, format_line
from solver.judging._choices import Judgement
from solver.judging._pro import Effort, tries
from solver.judging._proofs import Proof
from solver.judging._story import Story, Stroke


class Lesson(Struct, frozen=True):
    stroke: int | None  # The decision, unless the game had none to regret.
    given: int  # How many moves of the game's last line the pro starts after.
    pro_line: str  # From there, on what the player had seen.
    pro_won: bool


def lesson_of(story: Story, proof: Proof, judged: Sequence[Judgement], pro_line: Line) -> Lesson:
    """The pro plays a won or hopeless deal from the start, and any other from the decision."""
    line = story.last_line
    # Once the game was lost, no mistake could matter.
    could_matter = story.strokes if story.won else line[: proof.lost_from]
    mistake = _costliest(judged, could_matter)
    decision = mistake.stroke if mistake else None
    position, unseen = story.start, frozenset(story.start.face_down())
    given = 0
    better: Line = ()
    if story.won or not could_matter:
        if pro_line:
            return Lesson(decision, 0, format_line(pro_line), pro_won=True)
    elif mistake or proof.losing_move:
        stroke = story.strokes[mistake.stroke] if mistake else could_matter[-1]
        decision, given = stroke.index, stroke.number - 1
        better = story.rules.parse_line(mistake.best.plan if mistake else "")
        position, unseen = stroke.before.play_line(better), stroke.unseen
    elif given := max(0, proof.winnable - 1):
        position, unseen = line[given - 1].after, line[given - 1].unseen_after
    game = next(tries(position, unseen, [0], Effort.PRO))
    return Lesson(decision, given, format_line(better + game.line), game.won)


def _costliest(judged: Sequence[Judgement], strokes: Sequence[Stroke]) -> Judgement | None:
    among = {stroke.index for stroke in strokes}
    mistakes = [each for each in judged if each.mistake and each.stroke in among]
    return max(mistakes, key=lambda each: each.gap, default=None)

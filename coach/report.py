"""A review's findings, joined to its game for reading."""

from functools import cached_property
from uuid import UUID

from django.http import HttpRequest

from accounts.sessions import current_player
from coach import access, reviews
from coach.day_study import DaySummary, daily_of, summary
from coach.models import Review
from engine import Line
from solver.judging import Proof, Stroke, first_play


class Branch:
    """One line of the game with its proof. Number 0 is the last line, and the rest were undone."""

    def __init__(self, number: int, strokes: list[Stroke], proof: Proof, rescue: Line) -> None:
        self.number, self.strokes, self.proof, self.rescue = number, strokes, proof, rescue

    @property
    def moves(self) -> Line:
        return tuple(stroke.move for stroke in self.strokes)

    @property
    def sound_moves(self) -> Line:
        """Those that lead to the last position proven winnable, where the rescue begins."""
        return self.moves[: max(0, self.proof.winnable - 1)]

    @property
    def losing(self) -> Stroke | None:
        return self.strokes[number - 1] if (number := self.proof.losing_move) else None

    @property
    def instead(self) -> Line:
        """What would have kept the win, in place of the losing move."""
        return first_play(self.losing.before, self.rescue) if self.losing else ()


class Report:
    def __init__(self, review: Review) -> None:
        self.review, self.game = review, review.game
        self.rules = review.game.deal.rules
        self.found = review.findings()
        self.story = reviews.story_of(review.game)

    @classmethod
    def asked_for(cls, request: HttpRequest, game_id: UUID) -> "Report":
        game = access.reviewable_game(current_player(request), game_id)
        return cls(reviews.open_review(game, request))

    @cached_property
    def branches(self) -> list[Branch]:
        """Those proven so far."""
        return [
            Branch(number, self.story.line_to(tip), proof, self.rules.parse_line(proof.rescue))
            for number, (tip, proof) in enumerate(
                zip(self.story.tips, self.found.proofs, strict=False)
            )
        ]

    @cached_property
    def day_summary(self) -> DaySummary | None:
        daily = daily_of(self.game.deal)
        return summary(daily) if daily else None

    @cached_property
    def on_last_line(self) -> set[int]:
        return {stroke.index for stroke in self.story.last_line}

    @property
    def decision(self) -> Stroke | None:
        """The one that the lesson is about."""
        index = self.found.lesson.stroke if self.found.lesson else None
        return None if index is None else self.story.strokes[index]

    @property
    def all_seeing(self) -> bool:
        """Whether its chances are those of release 1.0, which are not honest odds."""
        return not self.found.honest

    @property
    def par_line(self) -> Line:
        """A deal that has no par has the shortest win that the review found."""
        found = self.found.endings[-1].line if self.review.done and self.found.endings else ""
        return self.game.deal.par_line or self.rules.parse_line(found)

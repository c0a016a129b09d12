"""Puzzles from one's own mistakes, and when each comes back."""

from collections.abc import Iterable
from datetime import timedelta

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from coach.models import Puzzle, Review
from common.errors import InvalidError, NotFoundError
from engine import format_line
from games.models import Game
from solver.judging import Judgement, Sight, Story

LEAST_GAP = 0.1  # A narrower mistake is real, but too fine to see at the table.
AFTER_A_MISS = timedelta(minutes=10)
AFTER_A_RECOVERY = timedelta(days=2)
_OWED_AFTER_A_MISS = 2


def puzzles_of(player: Player | None) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(game__player=player).select_related("game__deal")


def due_puzzles(player: Player | None) -> QuerySet[Puzzle]:
    return puzzles_of(player).filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def own_puzzle(player: Player | None, puzzle_id: int) -> Puzzle:
    if puzzle := puzzles_of(player).filter(pk=puzzle_id).first():
        return puzzle
    raise NotFoundError(gettext("You have no such puzzle."))


def set_puzzles(game: Game, story: Story, judged: Iterable[Judgement]) -> None:
    same_deal = Puzzle.objects.filter(
        game__player_id=game.player_id,
        game__deal__cards=game.deal.cards,
        game__deal__rules_key=game.deal.rules_key,
    )
    known = set(same_deal.values_list("position", flat=True))
    for judgement in judged:
        stroke = story.strokes[judgement.stroke]
        if judgement.mistake and judgement.gap >= LEAST_GAP and stroke.before.key not in known:
            known.add(stroke.before.key)
            game.puzzles.create(
                position=stroke.before.key,
                opening=format_line(story.moves_to(stroke.previous)),
                unseen=" ".join(sorted(stroke.unseen)),
                stored=msgspec.to_builtins(judgement.options),
            )


def has_honest_odds(puzzle: Puzzle) -> bool:
    """Its chances are its review's, and those of release 1.0 came from an all-seeing solver."""
    return Review.objects.filter(game=puzzle.game_id, stored__honest=True).exists()


def sight_of(puzzle: Puzzle) -> Sight:
    deal = puzzle.game.deal
    position = deal.rules.start(deal.deck).play_line(deal.rules.parse_line(puzzle.opening))
    return Sight.of(position, frozenset(puzzle.unseen.split()))


def answer(puzzle: Puzzle, plan: str) -> bool:
    """Whether it counted, as only a due puzzle's does. Any option not clearly worse is right."""
    chosen = next((option for option in puzzle.options if option.plan == plan), None)
    if chosen is None:
        raise InvalidError(gettext("Choose one of the puzzle's moves."))
    now = timezone.now()
    owed = _OWED_AFTER_A_MISS if chosen.worse else puzzle.owed - 1
    wait = AFTER_A_MISS if chosen.worse else AFTER_A_RECOVERY
    counted = Puzzle.objects.filter(pk=puzzle.pk, tries=puzzle.tries, due_at__lte=now).update(
        owed=max(0, owed),
        due_at=now + wait if owed else None,
        tries=puzzle.tries + 1,
        misses=puzzle.misses + chosen.worse,
        last_answer=plan,
    )
    return bool(counted)

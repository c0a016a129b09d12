"""Starting a review, and working it out in short turns."""

import time
from datetime import timedelta

import msgspec
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from coach import jobs, puzzles
from coach.models import Review
from common.errors import LimitError
from games import limits, log, parties
from games.models import Game
from solver.judging import Analysis, Findings, Story, accuracy

TURN_SECONDS = 0.4
_RATIONED_WAIT = timedelta(seconds=30)
_LAST_SERVED = "reviews-last-served"


def open_review(game: Game, request: HttpRequest | None = None) -> Review:
    """The game's review as far as it has got. The first call starts it."""
    asker = {"party": parties.party_of(game.player, request)}
    review, _ = Review.objects.get_or_create(game=game, defaults=asker)
    if review.due_at and review.due_at <= timezone.now():
        jobs.wake_worker(str(game.pk))
    review.game = game
    return review


def story_of(game: Game) -> Story:
    return Story(game.deal.rules, game.deal.deck, log.entries(game))


def analysis_of(game: Game, story: Story, found: Findings) -> Analysis:
    excused = _excused_strokes(game, story)
    return Analysis(story, found, game.deal.par_line, excused, pro_line=game.deal.pro_moves)


def _excused_strokes(game: Game, story: Story) -> set[int]:
    """Moves made after an all-seeing hint, and the opening that a practice game was given."""
    hinted = log.hinted_positions(game)
    return {
        stroke.index
        for stroke in story.strokes
        if (game.practice and stroke.ms == 0) or (hinted and stroke.before.key in hinted)
    }


def take_a_turn() -> bool:
    """Advance the most urgent review a little. Those at the same stage go round in turn."""
    review = _claim_fairly()
    if review is None:
        return False
    # Two purses, so that long judgements do not use up the time for finding losing moves.
    purse = "skill" if review.stage == Review.Stage.SKILL else "proofs"
    try:
        with limits.solver_time(review.game.player_id, purse):
            _advance(review)
    except LimitError:
        jobs.release(review, due_at=timezone.now() + _RATIONED_WAIT, rationed=True)
    return True


def _claim_fairly() -> Review | None:
    """Whoever had the last turn goes again only if nobody else waits, however many they opened."""
    by_urgency = Review.objects.select_related("game__deal").order_by("stage", "due_at")
    party, player = cache.get(_LAST_SERVED, ("", 0))
    review = (
        jobs.claim(by_urgency.exclude(party=party))
        or jobs.claim(by_urgency.exclude(game__player=player))
        or jobs.claim(by_urgency)
    )
    if review:
        cache.set(_LAST_SERVED, (review.party, review.game.player_id))
    return review


def _advance(review: Review) -> None:
    game, found = review.game, review.findings()
    story = story_of(game)
    analysis = analysis_of(game, story, found)
    ends = time.monotonic() + TURN_SECONDS
    finished = not any(
        _stage(story, found) != review.stage or time.monotonic() > ends for _ in analysis.steps()
    )
    with transaction.atomic():
        stored = jobs.release(
            review,
            due_at=None if finished else timezone.now(),
            stage=_stage(story, found),
            stored=msgspec.to_builtins(found),
            revision=review.revision + 1,
            rationed=False,
            party="" if finished else review.party,
            accuracy=accuracy(found.judged) if finished else None,
        )
        if stored and finished:
            puzzles.set_puzzles(game, story, found.judged)


def _stage(story: Story, found: Findings) -> Review.Stage:
    if len(found.proofs) == len(story.tips):
        return Review.Stage.SKILL
    return Review.Stage.BRANCHES if found.proofs else Review.Stage.LOSING_MOVE

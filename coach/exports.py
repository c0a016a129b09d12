"""This app's share of a player's data."""

from collections.abc import Iterator, Mapping

from accounts.models import Player
from coach.evidence import describe
from coach.models import Flag, Puzzle, Review
from common import exports


def register() -> None:
    exports.register_section("reviews", _reviews)
    exports.register_section("puzzles", _puzzles)
    exports.register_section("flagged_runs", _flags)


def _reviews(player: Player) -> Iterator[Mapping[str, object]]:
    """The findings are left out: they follow from the game, and hold the deal's solution."""
    reviews = Review.objects.filter(game__player=player).defer("stored")
    for review in exports.one_by_one(reviews, "game__created_at"):
        yield {"game": review.game_id, "accuracy": review.accuracy}


def _puzzles(player: Player) -> Iterator[Mapping[str, object]]:
    for puzzle in exports.one_by_one(Puzzle.objects.filter(game__player=player).defer("stored")):
        facts = {name: getattr(puzzle, name) for name in ("opening", "tries", "misses", "due_at")}
        yield {"game": puzzle.game_id, **facts}


def _flags(player: Player) -> Iterator[Mapping[str, object]]:
    flags = Flag.objects.filter(game__player=player).order_by("created_at")
    for flag in flags:
        facts = {"game": flag.game_id, "ms_a_move": flag.ms_a_move, "created_at": flag.created_at}
        yield facts | {"evidence": describe(flag)}

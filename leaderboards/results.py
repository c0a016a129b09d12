"""Turning an ended run into its result, and all that follows from that."""

from django.conf import settings

from accounts.models import Player
from engine import Outcome, ranking
from engine.ranking import Order
from games import endings
from games.models import Game
from leaderboards import board_cache, live, streaks, tallies
from leaderboards.index import outbox
from leaderboards.locks import lock_players
from leaderboards.models import IndexChange, Result

_FOLLOWED_TOGETHER = 200
_KEYS = [(f"by_{order}", order) for order in Order]


def keys_of(outcome: Outcome, *, ranked: bool) -> dict[str, int | None]:
    return {name: ranking.sort_key(outcome, order) if ranked else None for name, order in _KEYS}


def result_of(game: Game, player: Player, *, struck: bool = False) -> Result:
    """Unsaved. A bot's run counts for as little as one that an admin has struck."""
    assert game.round
    outcome, struck = game.outcome, struck or game.by_bot
    return Result(
        game=game,
        round=game.round,
        player=player,
        solitaire=game.round.solitaire,
        day=game.round.day,
        points=0 if struck else ranking.points(outcome, game.deal.par),
        unaided=ranking.is_unaided(outcome),
        struck=struck,
        **outcome._asdict(),
        **keys_of(outcome, ranked=player.is_rankable and not struck),
    )


def record(game: Game) -> None:
    """Runs inside the transaction that ends the game, so it waits on nothing but the database."""
    if game.round_id is None:
        return
    result = result_of(game, lock_players([game.player_id])[game.player_id])
    result.announced = False
    result.save()
    if result.day:
        streaks.add_result(result)
    boards_changed(result, *tallies.add_result(result), present=True)


def follow_up() -> None:
    """Take the later steps of each ending that may lack one. A failure waits for the next call."""
    steps, after = [*settings.ENDING_AFTER_COMMIT, *settings.ENDING_IN_BACKGROUND], 0
    waiting = Result.objects.filter(announced=False).order_by("pk")
    joined = waiting.select_related("player", "round", "game__player", "game__round")
    while batch := list(joined.filter(pk__gt=after)[:_FOLLOWED_TOGETHER]):
        done = [result.pk for result in batch if endings.take_steps(steps, result.game)]
        waiting.filter(pk__in=done).update(announced=True)
        after = batch[-1].pk


def boards_changed(result: Result, *to_points: IndexChange, present: bool) -> None:
    """Tell the rank index, and anyone watching, that a result has come or gone."""
    if result.by_total is not None:
        board_cache.clear()
        outbox.note([*outbox.of_result(result, present=present), *to_points])
        live.announce_after_commit(result.round_id)

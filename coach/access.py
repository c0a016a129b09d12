"""Who may look back at a game."""

from uuid import UUID

from django.utils.translation import gettext

from accounts.models import Player
from common.errors import NotFoundError, RefusedError
from games import access
from games.models import Game


def reviewable_game(player: Player | None, game_id: UUID) -> Game:
    """Reviews are private, and wait for the game to end."""
    game = access.own_game(player, game_id)
    if not game.ended:
        raise RefusedError(
            gettext("That game is still being played. It can be reviewed once it ends.")
        )
    access.check_may_study_deal(player, game.deal)
    return game


def replayable_game(player: Player | None, game_id: UUID) -> Game:
    """One's own game, a run on a daily's board, or a rival's run in a contest."""
    game = Game.objects.select_related("deal", "round", "player").filter(pk=game_id).first()
    if game and game.player == player:
        return reviewable_game(player, game_id)
    if not (game and game.ended and _is_on_show(game, player)):
        raise NotFoundError(gettext("There is no such replay."))
    access.check_may_study_deal(player, game.deal)
    return game


def _is_on_show(game: Game, viewer: Player | None) -> bool:
    if game.round is None:
        return False
    if game.round.day is None:
        return game.round.games.filter(player=viewer).exists()
    return game.round.results.filter(game=game, by_total__isnull=False).exists()

"""Flagging ranked runs that no person could have played so fast. Nothing is struck here."""

from coach.models import Flag
from engine import DRAW, Action
from games import log
from games.models import Game

LEAST_MS_A_MOVE = 250
LEAST_MOVES = 20


def flag_if_too_fast(game: Game) -> None:
    """The whole run's pace counts, since a slow link delivers moves in bursts."""
    is_bots = game.by_bot or game.player.is_bot
    if game.round_id is None or is_bots or game.ms >= game.strokes * LEAST_MS_A_MOVE:
        return
    # A held key can draw as fast as any program.
    moves = (entry for entry in log.entries(game) if entry.action is Action.MOVE)
    aimed = sum(not entry.auto and entry.move != str(DRAW) for entry in moves)
    if aimed >= LEAST_MOVES and game.ms < aimed * LEAST_MS_A_MOVE:
        Flag.objects.get_or_create(game=game, defaults={"ms_a_move": game.ms // aimed})

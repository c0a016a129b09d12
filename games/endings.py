"""Taking the steps that `config/when_a_game_ends.py` lists."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from games.models import Game

logger = logging.getLogger(__name__)


def follow(game: Game) -> None:
    """Called once for each game, in the transaction that writes its outcome."""
    for step in settings.ENDING_IN_TRANSACTION:
        import_string(step)(game)
    transaction.on_commit(lambda: take_steps(settings.ENDING_AFTER_COMMIT, game))


def take_steps(steps: Iterable[str], game: Game) -> bool:
    """Whether all succeeded. One that fails does not stop the others."""
    succeeded = True
    for step in steps:
        try:
            import_string(step)(game)
        except Exception:
            logger.exception("%s failed for game %s.", step, game.pk)
            succeeded = False
    return succeeded

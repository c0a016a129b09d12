"""Telling a player that an admin has struck their results, or restored them."""

from collections.abc import Sequence
from uuid import uuid4

from django.urls import reverse

from accounts import notices
from games.models import Game


def tell_player(games: Sequence[Game], struck: bool) -> None:
    """One notice, however many of the player's games the ruling covers."""
    game = games[0]
    assert game.round
    profile = reverse("leaderboards:profile", args=[game.player.username])
    url = game.get_absolute_url() if len(games) == 1 else profile
    about = {"results": len(games), "solitaire": game.deal.rules.game, "day": game.round.day}
    notices.notify(game.player, "ruling", None, url, key=str(uuid4()), struck=struck, **about)

"""Telling a player that an admin has struck their results, or restored them."""

from collections.abc import Sequence
from uuid import uuid4

from django.urls import reverse
from django.utils.dateformat import format as format_date

from accounts import notices
from games.models import Game


def tell_player(games: Sequence[Game], struck: bool) -> None:
    """One notice, however many of the player's games the ruling covers."""
    game = games[0]
    if len(games) == 1:
        assert game.round
        when = f"for {format_date(game.round.day, 'j F Y')}" if game.round.day else "in a contest"
        what, url = f"your {game.deal.rules.title} result {when}", game.get_absolute_url()
    else:
        what = f"{len(games):,} of your results"
        url = reverse("leaderboards:profile", args=[game.player.username])
    if struck:
        text = f"An admin has struck {what}. A struck result counts for no rank, points or streak."
    else:
        text = f"An admin has restored {what}."
    notices.notify(game.player, "ruling", None, url, text, key=str(uuid4()))

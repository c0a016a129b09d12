"""Word to a club's open pages that something on them has changed."""

from games.models import Game, Mode
from realtime import broadcast
from together.models import Membership


def club_group(key: str) -> str:
    return f"club.{key}"


def announce(key: str) -> None:
    broadcast.publish(club_group(key), {"type": "board.changed"})


def tell_clubs(game: Game) -> None:
    """A club hears only of its own members' runs, however busy the site is."""
    if game.mode is Mode.DAILY:
        for key in Membership.objects.filter(player=game.player_id).values_list("club", flat=True):
            announce(key)
